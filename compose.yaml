# judgeproof with PostgreSQL. Its settings come from a file named .env beside this one: see docs/serving.md.
services:
  app:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      JUDGEPROOF_DB: postgresql://judgeproof@database/judgeproof
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    ports:
      # For an HTTPS proxy on this machine.
      - "127.0.0.1:8501:8501"
    volumes:
      - files:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    # By default PostgreSQL logs a statement that fails, and the rows that it names.
    command: ["postgres", "-c", "log_min_error_statement=panic", "-c", "log_error_verbosity=terse"]
    environment:
      POSTGRES_USER: judgeproof
      POSTGRES_DB: judgeproof
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which is closed while the first start still sets the database up.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "judgeproof"]
      interval: 5s
      retries: 20

volumes:
  files:
  database:

FROM python:3.12-slim AS build
RUN pip install --no-cache-dir "uv>=0.13,<0.14"
WORKDIR /source
COPY . .
ENV UV_PROJECT_ENVIRONMENT=/opt/judgeproof UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
RUN uv sync --no-dev --no-editable --extra postgres --python python3

FROM python:3.12-slim
RUN useradd --uid 10001 --create-home judgeproof && install -d -o judgeproof /data
COPY --from=build /opt/judgeproof /opt/judgeproof
# A container's output is kept as its log, so no lead's link is printed there.
ENV PATH=/opt/judgeproof/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    JUDGEPROOF_DB=/data/judgeproof.db \
    JUDGEPROOF_LISTEN_HOST=0.0.0.0 \
    JUDGEPROOF_LISTEN_PORT=8501 \
    JUDGEPROOF_FIRST_LINK=off
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8501
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['JUDGEPROOF_LISTEN_PORT'])); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["judgeproof", "serve"]

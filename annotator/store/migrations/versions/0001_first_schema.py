"""The first schema. A released step is never edited: a change is a new file, numbered next."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "studies",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("notice", sa.String(), nullable=False),
        sa.Column("highlight", sa.Boolean(), nullable=False),
        sa.Column("rubrics", sa.Text(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("saves", sa.Integer(), nullable=False),
        sa.Column("bulk", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("row_id", name="pk_studies"),
        sa.UniqueConstraint("name", name="uq_studies_name"),
    )
    op.create_table(
        "batches",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("unit", sa.String(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("overlap", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("method", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_batches_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_batches"),
        sa.UniqueConstraint("study_id", "name", name="uq_batches_study_id_name"),
    )
    op.create_table(
        "golden",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("question_id", sa.String(), nullable=False),
        sa.Column("question", sa.String(), nullable=False),
        sa.Column("history", sa.Text(), nullable=True),
        sa.Column("reference", sa.String(), nullable=False),
        sa.Column("relevant_ids", sa.Text(), nullable=True),
        sa.Column("tags", sa.Text(), nullable=True),
        sa.Column("source", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_golden_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_golden"),
        sa.UniqueConstraint("study_id", "question_id", name="uq_golden_study_id_question_id"),
    )
    op.create_table(
        "items",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("question_id", sa.String(), nullable=False),
        sa.Column("version", sa.String(), nullable=False),
        sa.Column("question", sa.String(), nullable=False),
        sa.Column("answer", sa.String(), nullable=False),
        sa.Column("contexts", sa.Text(), nullable=True),
        sa.Column("reference", sa.String(), nullable=False),
        sa.Column("tags", sa.Text(), nullable=True),
        sa.Column("history", sa.Text(), nullable=True),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("context_ids", sa.Text(), nullable=True),
        sa.Column("relevant_ids", sa.Text(), nullable=True),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("declined", sa.Boolean(), nullable=True),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_items_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_items"),
        sa.UniqueConstraint("study_id", "id", name="uq_items_study_id_id"),
    )
    op.create_table(
        "judges",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("higher_is_better", sa.Boolean(), nullable=True),
        sa.Column("tool", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("options", sa.Text(), nullable=True),
        sa.Column("prompt_digest", sa.String(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=True),
        sa.Column("learned_from", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_judges_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_judges"),
        sa.UniqueConstraint("study_id", "name", name="uq_judges_study_id_name"),
    )
    op.create_table(
        "links",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_links_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_links"),
    )
    op.create_index("ix_links_token_hash", "links", ["token_hash"], unique=False)
    op.create_table(
        "members",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_members_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_members"),
        sa.UniqueConstraint("study_id", "name", name="uq_members_study_id_name"),
    )
    op.create_table(
        "decisions",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("item_id", sa.String(), nullable=False),
        sa.Column("criterion", sa.String(), nullable=False),
        sa.Column("value", sa.Float(), nullable=False),
        sa.Column("blind", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("decided_by", sa.String(), nullable=False),
        sa.Column("rubric_version", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["study_id", "item_id"], ["items.study_id", "items.id"], name="fk_decisions_study_id_item_id"
        ),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_decisions_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_decisions"),
    )
    op.create_index("ix_decisions_study_id_item_id", "decisions", ["study_id", "item_id"], unique=False)
    op.create_table(
        "judge_preferences",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("item_a", sa.String(), nullable=False),
        sa.Column("item_b", sa.String(), nullable=False),
        sa.Column("judge", sa.String(), nullable=False),
        sa.Column("criterion", sa.String(), nullable=False),
        sa.Column("choice", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["study_id", "item_a"], ["items.study_id", "items.id"], name="fk_judge_preferences_study_id_item_a"
        ),
        sa.ForeignKeyConstraint(
            ["study_id", "item_b"], ["items.study_id", "items.id"], name="fk_judge_preferences_study_id_item_b"
        ),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_judge_preferences_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_judge_preferences"),
    )
    op.create_index("ix_judge_preferences_study_id_item_a", "judge_preferences", ["study_id", "item_a"], unique=False)
    op.create_table(
        "passage_marks",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("item_id", sa.String(), nullable=False),
        sa.Column("reviewer", sa.String(), nullable=False),
        sa.Column("passage", sa.Integer(), nullable=False),
        sa.Column("relevant", sa.Boolean(), nullable=False),
        sa.Column("rated_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["study_id", "item_id"], ["items.study_id", "items.id"], name="fk_passage_marks_study_id_item_id"
        ),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_passage_marks_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_passage_marks"),
    )
    op.create_index("ix_passage_marks_study_id_item_id", "passage_marks", ["study_id", "item_id"], unique=False)
    op.create_table(
        "preferences",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("reviewer", sa.String(), nullable=False),
        sa.Column("criterion", sa.String(), nullable=False),
        sa.Column("rubric_version", sa.String(), nullable=False),
        sa.Column("rated_at", sa.DateTime(), nullable=True),
        sa.Column("seconds", sa.Float(), nullable=True),
        sa.Column("item_a", sa.String(), nullable=False),
        sa.Column("item_b", sa.String(), nullable=False),
        sa.Column("choice", sa.String(), nullable=False),
        sa.Column("order_known", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["study_id", "item_a"], ["items.study_id", "items.id"], name="fk_preferences_study_id_item_a"
        ),
        sa.ForeignKeyConstraint(
            ["study_id", "item_b"], ["items.study_id", "items.id"], name="fk_preferences_study_id_item_b"
        ),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_preferences_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_preferences"),
    )
    op.create_index("ix_preferences_study_id_item_a", "preferences", ["study_id", "item_a"], unique=False)
    op.create_table(
        "ratings",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("reviewer", sa.String(), nullable=False),
        sa.Column("criterion", sa.String(), nullable=False),
        sa.Column("rubric_version", sa.String(), nullable=False),
        sa.Column("rated_at", sa.DateTime(), nullable=True),
        sa.Column("seconds", sa.Float(), nullable=True),
        sa.Column("item_id", sa.String(), nullable=False),
        sa.Column("value", sa.Float(), nullable=False),
        sa.Column("comment", sa.String(), nullable=False),
        sa.Column("marks", sa.Text(), nullable=True),
        sa.Column("reasons", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["study_id", "item_id"], ["items.study_id", "items.id"], name="fk_ratings_study_id_item_id"
        ),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_ratings_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_ratings"),
    )
    op.create_index("ix_ratings_study_id_item_id", "ratings", ["study_id", "item_id"], unique=False)
    op.create_table(
        "samples",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("item_id", sa.String(), nullable=False),
        sa.Column("batch", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("probability", sa.Float(), nullable=True),
        sa.ForeignKeyConstraint(
            ["study_id", "item_id"], ["items.study_id", "items.id"], name="fk_samples_study_id_item_id"
        ),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_samples_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_samples"),
    )
    op.create_index("ix_samples_study_id_item_id", "samples", ["study_id", "item_id"], unique=False)
    op.create_table(
        "scores",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("item_id", sa.String(), nullable=False),
        sa.Column("judge", sa.String(), nullable=False),
        sa.Column("criterion", sa.String(), nullable=False),
        sa.Column("score", sa.Float(), nullable=True),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("claims", sa.Text(), nullable=True),
        sa.Column("relevant_passages", sa.Text(), nullable=True),
        sa.Column("cost", sa.Float(), nullable=True),
        sa.Column("seconds", sa.Float(), nullable=True),
        sa.Column("was_nan", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["study_id", "item_id"], ["items.study_id", "items.id"], name="fk_scores_study_id_item_id"
        ),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_scores_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_scores"),
    )
    op.create_index("ix_scores_study_id_item_id", "scores", ["study_id", "item_id"], unique=False)
    op.create_table(
        "sightings",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("item_id", sa.String(), nullable=False),
        sa.Column("lead", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["study_id", "item_id"], ["items.study_id", "items.id"], name="fk_sightings_study_id_item_id"
        ),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_sightings_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_sightings"),
    )
    op.create_index("ix_sightings_study_id_item_id", "sightings", ["study_id", "item_id"], unique=False)
    op.create_table(
        "tasks",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text(), nullable=True),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("done", sa.Boolean(), nullable=False),
        sa.Column("touched", sa.Float(), nullable=False),
        sa.Column("noted_a", sa.Float(), nullable=False),
        sa.Column("noted_b", sa.Float(), nullable=False),
        sa.Column("batch", sa.String(), nullable=False),
        sa.Column("reviewer", sa.String(), nullable=False),
        sa.Column("item_a", sa.String(), nullable=False),
        sa.Column("item_b", sa.String(), nullable=True),
        sa.Column("criteria", sa.Text(), nullable=True),
        sa.Column("passages", sa.Boolean(), nullable=False),
        sa.Column("rubric_version", sa.String(), nullable=False),
        sa.Column("skipped", sa.Boolean(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.Column("comment_a", sa.String(), nullable=False),
        sa.Column("comment_b", sa.String(), nullable=False),
        sa.Column("marks_a", sa.Text(), nullable=True),
        sa.Column("marks_b", sa.Text(), nullable=True),
        sa.Column("reasons_a", sa.Text(), nullable=True),
        sa.Column("reasons_b", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["study_id", "item_a"], ["items.study_id", "items.id"], name="fk_tasks_study_id_item_a"
        ),
        sa.ForeignKeyConstraint(
            ["study_id", "item_b"], ["items.study_id", "items.id"], name="fk_tasks_study_id_item_b"
        ),
        sa.ForeignKeyConstraint(["study_id"], ["studies.row_id"], name="fk_tasks_study_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_tasks"),
        sa.UniqueConstraint("uid", name="uq_tasks_uid"),
    )
    op.create_index("ix_tasks_study_id_item_a", "tasks", ["study_id", "item_a"], unique=False)
    op.create_index("ix_tasks_study_id_reviewer_done", "tasks", ["study_id", "reviewer", "done"], unique=False)
    op.create_table(
        "events",
        sa.Column("task_uid", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["task_uid"], ["tasks.uid"], name="fk_events_task_uid"),
        sa.PrimaryKeyConstraint("task_uid", "id", name="pk_events"),
    )

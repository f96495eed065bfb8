SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.batches (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    name character varying NOT NULL,
    kind character varying NOT NULL,
    unit character varying NOT NULL,
    size integer NOT NULL,
    overlap integer NOT NULL,
    seed integer NOT NULL,
    method character varying NOT NULL
);
CREATE SEQUENCE public.batches_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.batches_row_id_seq OWNED BY public.batches.row_id;
CREATE TABLE public.decisions (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    item_id character varying NOT NULL,
    criterion character varying NOT NULL,
    value double precision NOT NULL,
    blind boolean NOT NULL,
    reason character varying NOT NULL,
    decided_by character varying NOT NULL,
    rubric_version character varying NOT NULL
);
CREATE SEQUENCE public.decisions_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.decisions_row_id_seq OWNED BY public.decisions.row_id;
CREATE TABLE public.events (
    task_uid character varying NOT NULL,
    id character varying NOT NULL
);
CREATE TABLE public.golden (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    question_id character varying NOT NULL,
    question character varying NOT NULL,
    history text,
    reference character varying NOT NULL,
    relevant_ids text,
    tags text,
    source character varying NOT NULL
);
CREATE SEQUENCE public.golden_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.golden_row_id_seq OWNED BY public.golden.row_id;
CREATE TABLE public.items (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    id character varying NOT NULL,
    question_id character varying NOT NULL,
    version character varying NOT NULL,
    question character varying NOT NULL,
    answer character varying NOT NULL,
    contexts text,
    reference character varying NOT NULL,
    tags text,
    history text,
    conversation_id character varying NOT NULL,
    context_ids text,
    relevant_ids text,
    model character varying NOT NULL,
    declined boolean
);
CREATE SEQUENCE public.items_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.items_row_id_seq OWNED BY public.items.row_id;
CREATE TABLE public.judge_preferences (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    item_a character varying NOT NULL,
    item_b character varying NOT NULL,
    judge character varying NOT NULL,
    criterion character varying NOT NULL,
    choice character varying NOT NULL
);
CREATE SEQUENCE public.judge_preferences_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.judge_preferences_row_id_seq OWNED BY public.judge_preferences.row_id;
CREATE TABLE public.judges (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    name character varying NOT NULL,
    higher_is_better boolean,
    tool character varying NOT NULL,
    model character varying NOT NULL,
    options text,
    prompt_digest character varying NOT NULL,
    definition text,
    learned_from text
);
CREATE SEQUENCE public.judges_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.judges_row_id_seq OWNED BY public.judges.row_id;
CREATE TABLE public.links (
    row_id integer NOT NULL,
    study_id integer,
    name character varying NOT NULL,
    token_hash character varying NOT NULL
);
CREATE SEQUENCE public.links_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.links_row_id_seq OWNED BY public.links.row_id;
CREATE TABLE public.members (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    name character varying NOT NULL,
    role character varying NOT NULL
);
CREATE SEQUENCE public.members_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.members_row_id_seq OWNED BY public.members.row_id;
CREATE TABLE public.passage_marks (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    item_id character varying NOT NULL,
    reviewer character varying NOT NULL,
    passage integer NOT NULL,
    relevant boolean NOT NULL,
    rated_at timestamp without time zone
);
CREATE SEQUENCE public.passage_marks_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.passage_marks_row_id_seq OWNED BY public.passage_marks.row_id;
CREATE TABLE public.preferences (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    reviewer character varying NOT NULL,
    criterion character varying NOT NULL,
    rubric_version character varying NOT NULL,
    rated_at timestamp without time zone,
    seconds double precision,
    item_a character varying NOT NULL,
    item_b character varying NOT NULL,
    choice character varying NOT NULL,
    order_known boolean NOT NULL
);
CREATE SEQUENCE public.preferences_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.preferences_row_id_seq OWNED BY public.preferences.row_id;
CREATE TABLE public.ratings (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    reviewer character varying NOT NULL,
    criterion character varying NOT NULL,
    rubric_version character varying NOT NULL,
    rated_at timestamp without time zone,
    seconds double precision,
    item_id character varying NOT NULL,
    value double precision NOT NULL,
    comment character varying NOT NULL,
    marks text,
    reasons text
);
CREATE SEQUENCE public.ratings_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ratings_row_id_seq OWNED BY public.ratings.row_id;
CREATE TABLE public.samples (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    item_id character varying NOT NULL,
    batch character varying NOT NULL,
    kind character varying NOT NULL,
    probability double precision
);
CREATE SEQUENCE public.samples_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.samples_row_id_seq OWNED BY public.samples.row_id;
CREATE TABLE public.scores (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    item_id character varying NOT NULL,
    judge character varying NOT NULL,
    criterion character varying NOT NULL,
    score double precision,
    status character varying NOT NULL,
    reason character varying NOT NULL,
    claims text,
    relevant_passages text,
    cost double precision,
    seconds double precision,
    was_nan boolean NOT NULL
);
CREATE SEQUENCE public.scores_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.scores_row_id_seq OWNED BY public.scores.row_id;
CREATE TABLE public.sightings (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    item_id character varying NOT NULL,
    lead character varying NOT NULL
);
CREATE SEQUENCE public.sightings_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.sightings_row_id_seq OWNED BY public.sightings.row_id;
CREATE TABLE public.studies (
    row_id integer NOT NULL,
    name character varying NOT NULL,
    uid character varying NOT NULL,
    notice character varying NOT NULL,
    highlight boolean NOT NULL,
    rubrics text,
    revision integer NOT NULL,
    saves integer NOT NULL,
    bulk character varying NOT NULL
);
CREATE SEQUENCE public.studies_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.studies_row_id_seq OWNED BY public.studies.row_id;
CREATE TABLE public.tasks (
    row_id integer NOT NULL,
    study_id integer NOT NULL,
    extra text,
    uid character varying NOT NULL,
    done boolean NOT NULL,
    touched double precision NOT NULL,
    noted_a double precision NOT NULL,
    noted_b double precision NOT NULL,
    batch character varying NOT NULL,
    reviewer character varying NOT NULL,
    item_a character varying NOT NULL,
    item_b character varying,
    criteria text,
    passages boolean NOT NULL,
    rubric_version character varying NOT NULL,
    skipped boolean NOT NULL,
    withdrawn boolean NOT NULL,
    comment_a character varying NOT NULL,
    comment_b character varying NOT NULL,
    marks_a text,
    marks_b text,
    reasons_a text,
    reasons_b text
);
CREATE SEQUENCE public.tasks_row_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tasks_row_id_seq OWNED BY public.tasks.row_id;
ALTER TABLE ONLY public.batches ALTER COLUMN row_id SET DEFAULT nextval('public.batches_row_id_seq'::regclass);
ALTER TABLE ONLY public.decisions ALTER COLUMN row_id SET DEFAULT nextval('public.decisions_row_id_seq'::regclass);
ALTER TABLE ONLY public.golden ALTER COLUMN row_id SET DEFAULT nextval('public.golden_row_id_seq'::regclass);
ALTER TABLE ONLY public.items ALTER COLUMN row_id SET DEFAULT nextval('public.items_row_id_seq'::regclass);
ALTER TABLE ONLY public.judge_preferences ALTER COLUMN row_id SET DEFAULT nextval('public.judge_preferences_row_id_seq'::regclass);
ALTER TABLE ONLY public.judges ALTER COLUMN row_id SET DEFAULT nextval('public.judges_row_id_seq'::regclass);
ALTER TABLE ONLY public.links ALTER COLUMN row_id SET DEFAULT nextval('public.links_row_id_seq'::regclass);
ALTER TABLE ONLY public.members ALTER COLUMN row_id SET DEFAULT nextval('public.members_row_id_seq'::regclass);
ALTER TABLE ONLY public.passage_marks ALTER COLUMN row_id SET DEFAULT nextval('public.passage_marks_row_id_seq'::regclass);
ALTER TABLE ONLY public.preferences ALTER COLUMN row_id SET DEFAULT nextval('public.preferences_row_id_seq'::regclass);
ALTER TABLE ONLY public.ratings ALTER COLUMN row_id SET DEFAULT nextval('public.ratings_row_id_seq'::regclass);
ALTER TABLE ONLY public.samples ALTER COLUMN row_id SET DEFAULT nextval('public.samples_row_id_seq'::regclass);
ALTER TABLE ONLY public.scores ALTER COLUMN row_id SET DEFAULT nextval('public.scores_row_id_seq'::regclass);
ALTER TABLE ONLY public.sightings ALTER COLUMN row_id SET DEFAULT nextval('public.sightings_row_id_seq'::regclass);
ALTER TABLE ONLY public.studies ALTER COLUMN row_id SET DEFAULT nextval('public.studies_row_id_seq'::regclass);
ALTER TABLE ONLY public.tasks ALTER COLUMN row_id SET DEFAULT nextval('public.tasks_row_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES
	('0001');
INSERT INTO public.batches VALUES
	(1, 1, NULL, 'first', 'random', 'questions', 20, 2, 1, ''),
	(2, 1, NULL, 'second', 'targeted', 'questions', 3, 2, 2, 'tagged late');
INSERT INTO public.decisions VALUES
	(1, 1, NULL, '021-v2', 'faithfulness', 3, true, 'The rule settles it.', 'lea', '1'),
	(2, 1, NULL, '017-v2', 'faithfulness', 4, true, 'The rule settles it.', 'lea', '1');
INSERT INTO public.events VALUES
	('259842f5582c76278c270ee1', 'c1ef2c7182e6a943'),
	('259842f5582c76278c270ee1', '0d67799224094343'),
	('259842f5582c76278c270ee1', 'f3e80f86a9123cbb'),
	('259842f5582c76278c270ee1', '075f5eedb758b193'),
	('259842f5582c76278c270ee1', '123fead52aedb067'),
	('3261e541156c05f1c64b22da', 'a7f4b065871e8fad'),
	('3261e541156c05f1c64b22da', '0bdcae644de3e9d5'),
	('3261e541156c05f1c64b22da', '73c16293dadf2bea'),
	('eb750f137f5bdf34cf2825ef', '07cf5d0a03d91300'),
	('eb750f137f5bdf34cf2825ef', '88b293c00843ebbb'),
	('eb750f137f5bdf34cf2825ef', '2a8c45c67b4d3cb4'),
	('3de85cf5085d3fb8f76d4283', '69726c4c0abadf13'),
	('3de85cf5085d3fb8f76d4283', '44b20b13da4f79f1'),
	('3de85cf5085d3fb8f76d4283', '8448a110bdbaf6db'),
	('5c6361583be4e9cafc1e3909', '0d65de2a681fc6b5'),
	('5c6361583be4e9cafc1e3909', '3f377085232e1c97'),
	('5c6361583be4e9cafc1e3909', 'ad658bffcfc37b35'),
	('424d666ec141d4b51ef1608d', 'bf021dd3681611ff'),
	('424d666ec141d4b51ef1608d', '4fa8deb0b5cd5930'),
	('424d666ec141d4b51ef1608d', 'af2591e3075ebd26'),
	('860b6cc3fb79b9b8ce0e511b', '6c8c85244cce2906'),
	('860b6cc3fb79b9b8ce0e511b', '21dd0e6cbffc0aed'),
	('860b6cc3fb79b9b8ce0e511b', 'cafaaaf4b5f76d4b'),
	('c76c68eec5faaa4bc7e0c976', '8ee70f58c9935742'),
	('c76c68eec5faaa4bc7e0c976', '33919d308bca341b'),
	('c76c68eec5faaa4bc7e0c976', 'e78e3ce70f665394'),
	('ae30e5b7537a1107b5c7687e', '98b098ff17c00994'),
	('ae30e5b7537a1107b5c7687e', 'f67ce58f0f706752'),
	('ae30e5b7537a1107b5c7687e', '2f2b74e3c92e3765'),
	('cfd259ae01a7f1ee9f989722', 'e46bc41548322ca0'),
	('cfd259ae01a7f1ee9f989722', '9a30a0826b059821'),
	('cfd259ae01a7f1ee9f989722', '976583b6daecb6b9'),
	('0901f8190617dd3ecdd27cf7', '3236122d6195f0cf'),
	('0901f8190617dd3ecdd27cf7', 'a03ef2299870f5ac'),
	('0901f8190617dd3ecdd27cf7', 'd4c37ce322199366'),
	('c58de2b6c1f99784eb89e52b', '695ee8dfb3038d32'),
	('c58de2b6c1f99784eb89e52b', 'f0a6a1c00cdbe065'),
	('c58de2b6c1f99784eb89e52b', 'e6f9f70f440c3c36'),
	('ee5ced51ea5ef84fef9b1ef4', 'ba73176063968c63'),
	('ee5ced51ea5ef84fef9b1ef4', 'dc5393b0c1e6dc2e'),
	('ee5ced51ea5ef84fef9b1ef4', '1fe6cfdadd1a878c'),
	('0d518b098d1e5b3b2a4ca6b5', '60ae8a77855b01ea'),
	('0d518b098d1e5b3b2a4ca6b5', '9ccf4a7e0edc995b'),
	('0d518b098d1e5b3b2a4ca6b5', '181f7bdd971dca93'),
	('9cfeaf27f04527a49b4b92e1', '50ed1e093ff3455f'),
	('9cfeaf27f04527a49b4b92e1', '3b65d441b4a4f8b5'),
	('9cfeaf27f04527a49b4b92e1', 'c9a786f3901a8b86'),
	('e7d34e88be1ee81334769760', 'a12c7b5cae57f94e'),
	('e7d34e88be1ee81334769760', '4173c9f72742be88'),
	('e7d34e88be1ee81334769760', '11da1b09fb4abfcb'),
	('203ff7ec0334c712b252d3b5', '501ab95044c6b15d'),
	('203ff7ec0334c712b252d3b5', 'e62ec8ce3559d933'),
	('203ff7ec0334c712b252d3b5', 'fcc08595bac747bb'),
	('63375119d6c57545d834072a', '86670f57fc6b391e'),
	('63375119d6c57545d834072a', '12bcac1b24d37897'),
	('63375119d6c57545d834072a', '22f278e5ef280af6'),
	('21f802e9783396254e84e040', 'a4b6ffd4029435f2'),
	('21f802e9783396254e84e040', 'e5fc1a37f0d4aab5'),
	('21f802e9783396254e84e040', '22e566a6020f454d'),
	('7c81b4b30c449ba54a34dc1c', 'a5b7f23027b1fa70'),
	('7c81b4b30c449ba54a34dc1c', 'ceafaa412b3cd99d'),
	('7c81b4b30c449ba54a34dc1c', '5256396ba5365bd9'),
	('11cdb4fb73ab04a93e37df9c', '8da96e91267c42ce'),
	('11cdb4fb73ab04a93e37df9c', 'd414b5c2c831a595'),
	('11cdb4fb73ab04a93e37df9c', '834768827fe31cef'),
	('748995623d6f578610c3edc4', '2f235965c452c1ec'),
	('748995623d6f578610c3edc4', 'aabcc116f27e7d1f'),
	('748995623d6f578610c3edc4', '108aee4539b276d9'),
	('0cc1556728be22cb149a7aca', '95fd530a813091ca'),
	('0cc1556728be22cb149a7aca', 'c6e1365aab54d202'),
	('0cc1556728be22cb149a7aca', '56512a221f3e99f0'),
	('e75a9e14d9f13398dc6018f9', 'a930e2195c7a8e67'),
	('e75a9e14d9f13398dc6018f9', 'adf5699ab18aa087'),
	('e75a9e14d9f13398dc6018f9', 'bdd0d7169cc943bc'),
	('ede293126f3505f30717f4d8', '207e23456bb693cd'),
	('ede293126f3505f30717f4d8', 'd1aad18530243d09'),
	('ede293126f3505f30717f4d8', '26191b665ba5e2d3'),
	('2e7628266a6673b9fe0feb4e', '0fd34fbf0f03cce6'),
	('2e7628266a6673b9fe0feb4e', '22e3e7f6b0710ddb'),
	('2e7628266a6673b9fe0feb4e', '08072ad72d38dafb'),
	('8e7e2a1ec04c5d9e392bae77', '6b3e6d3fb629b4d8'),
	('8e7e2a1ec04c5d9e392bae77', '0b05d8d2c0d2bf70'),
	('8e7e2a1ec04c5d9e392bae77', '7969c48ce54024ce'),
	('c2e0dff52ac4470fd5195d0c', '9509aa6b737679a7'),
	('c2e0dff52ac4470fd5195d0c', '1e75a7fe80b40c74'),
	('c2e0dff52ac4470fd5195d0c', '470dc1ab607b3135'),
	('953c6325bb71106ec2c2bb5c', '70d97997ceaab6da'),
	('953c6325bb71106ec2c2bb5c', '88272e1dcb3c92c4'),
	('953c6325bb71106ec2c2bb5c', 'b866a9d5b5f2466d'),
	('bb9fc4d8a8e690a1899908ad', 'aa6cd968ffdcd674'),
	('bb9fc4d8a8e690a1899908ad', 'af25a76196d03713'),
	('bb9fc4d8a8e690a1899908ad', 'f18f0f10507e74fb'),
	('8216c1826cf3b9d9732b62e3', 'e45d508017f76ba9'),
	('8216c1826cf3b9d9732b62e3', '8e781a0f09fa9fc9'),
	('8216c1826cf3b9d9732b62e3', 'bd6470d1f5ff4a65'),
	('014c53f6b5309f911b55a7c4', '0e1cab5713e33c7d'),
	('014c53f6b5309f911b55a7c4', '0d01c44cc19ba0c1'),
	('014c53f6b5309f911b55a7c4', '854d7436a6b18281'),
	('e6929c6c822164753ee2359b', '2e3bd3c4dce81fbc'),
	('e6929c6c822164753ee2359b', '87ba9123f9198c24'),
	('e6929c6c822164753ee2359b', '3cd09ef98cfacd21'),
	('31ebedcc4d39ee4eeb06d855', '2b6f1dcdf1f88b33'),
	('31ebedcc4d39ee4eeb06d855', 'a9d061888e7369fb'),
	('31ebedcc4d39ee4eeb06d855', 'eff96e36470eb816'),
	('448cb988f909f5dd5fd0683d', '9ec5be2781c132a7'),
	('448cb988f909f5dd5fd0683d', 'fdae880ba9f704f2'),
	('448cb988f909f5dd5fd0683d', 'fd3b906f66ef4690'),
	('5df16459e5857961253c023c', 'c996a4b72fd735c5'),
	('5df16459e5857961253c023c', 'd9beb759a52d3f46'),
	('5df16459e5857961253c023c', 'f7dce3ddfc9f8c1e'),
	('63e705db95604d0db7b11828', '2b6f4a6d1d0f1dca'),
	('63e705db95604d0db7b11828', '1eab2ede3c7fd699'),
	('63e705db95604d0db7b11828', 'f2f5fc475fba33b9'),
	('74378339b2a321a3932a7b61', 'f4b7f002687f2e54'),
	('74378339b2a321a3932a7b61', '71c305ad4dac2c58'),
	('74378339b2a321a3932a7b61', 'f1f325a493ffd1a7'),
	('a2897e5d962681f30348fcb0', '6f99d7dcf6adeaff'),
	('a2897e5d962681f30348fcb0', 'a648a24446f63a71'),
	('a2897e5d962681f30348fcb0', '54b77427939688fc'),
	('e4f9475fb87af0658358dddc', '2b623af460a13b3f'),
	('e4f9475fb87af0658358dddc', '548d5770961a6aa8'),
	('e4f9475fb87af0658358dddc', 'a36aa34a2d5ea2af'),
	('585f03c7e34cf020618d01b7', '35fad2cc534faae0'),
	('585f03c7e34cf020618d01b7', 'e35d9ea41a703938'),
	('585f03c7e34cf020618d01b7', 'd185ac65e8572aa5'),
	('585f03c7e34cf020618d01b7', '0a473c4ef7fb50bf'),
	('585f03c7e34cf020618d01b7', '00add85bb88c7559'),
	('8fe7db11d3a37ffb6bffb460', '878cd3849b55c39f');
INSERT INTO public.golden VALUES
	(1, 1, NULL, '000', 'Can I return item 0?', '[{"role": "user", "content": "Hello 👋"}, {"role": "assistant", "content": "Hello."}]', 'Within 30 days.', '["other"]', '["plain"]', ''),
	(2, 1, NULL, '001', 'Can I return item 1?', '[{"role": "user", "content": "Hello 👋"}, {"role": "assistant", "content": "Hello."}]', 'Within 30 days.', '["r1"]', '["trap"]', ''),
	(3, 1, NULL, '002', 'Can I return item 2?', NULL, '', '["r2"]', '["plain"]', ''),
	(4, 1, NULL, '003', 'Can I return item 3?', NULL, '', '["r3"]', '["trap"]', ''),
	(5, 1, NULL, '004', 'Can I return item 4?', NULL, '', '["r4"]', '["plain"]', ''),
	(6, 1, NULL, '005', 'Can I return item 5?', NULL, '', '["other"]', '["trap"]', ''),
	(7, 1, NULL, '006', 'Can I return item 6?', NULL, '', '["r6"]', '["plain"]', ''),
	(8, 1, NULL, '007', 'Can I return item 7?', NULL, '', '["r7"]', '["trap"]', ''),
	(9, 1, NULL, '008', 'Can I return item 8?', NULL, '', '["r8"]', '["plain"]', ''),
	(10, 1, NULL, '009', 'Can I return item 9?', NULL, '', '["r9"]', '["trap"]', ''),
	(11, 1, NULL, '010', 'Can I return item 10?', NULL, '', '["other"]', '["plain"]', ''),
	(12, 1, NULL, '011', 'Can I return item 11?', NULL, '', '["r11"]', '["trap"]', ''),
	(13, 1, NULL, '012', 'Can I return item 12?', NULL, '', '["r12"]', '["plain"]', ''),
	(14, 1, NULL, '013', 'Can I return item 13?', NULL, '', '["r13"]', '["trap"]', ''),
	(15, 1, NULL, '014', 'Can I return item 14?', NULL, '', '["r14"]', '["plain"]', ''),
	(16, 1, NULL, '015', 'Can I return item 15?', NULL, '', '["other"]', '["trap"]', ''),
	(17, 1, NULL, '016', 'Can I return item 16?', NULL, '', '["r16"]', '["plain"]', ''),
	(18, 1, NULL, '017', 'Can I return item 17?', NULL, '', '["r17"]', '["trap"]', ''),
	(19, 1, NULL, '018', 'Can I return item 18?', NULL, '', '["r18"]', '["plain"]', ''),
	(20, 1, NULL, '019', 'Can I return item 19?', NULL, '', '["r19"]', '["trap"]', ''),
	(21, 1, NULL, '020', 'Can I return item 20?', NULL, '', '["other"]', '["plain"]', ''),
	(22, 1, NULL, '021', 'Can I return item 21?', NULL, '', '["r21"]', '["trap"]', ''),
	(23, 1, NULL, '022', 'Can I return item 22?', NULL, '', '["r22"]', '["late"]', ''),
	(24, 1, NULL, '023', 'Can I return item 23?', NULL, '', '["r23"]', '["late"]', ''),
	(25, 1, NULL, '024', 'Can I return item 24?', NULL, '', '["r24"]', '["late"]', '');
INSERT INTO public.items VALUES
	(1, 1, '{"channel": "chat"}', '000-v1', '000', 'v1', 'Can I return item 0?', 'Reply 0a deserves 2', '["Rule 0.", "Café hours."]', 'Within 30 days.', '["plain"]', '[{"role": "user", "content": "Hello 👋"}, {"role": "assistant", "content": "Hello."}]', 'c0', '["r0", "cafe"]', '["other"]', 'simulated', false),
	(2, 1, '{"channel": "chat"}', '000-v2', '000', 'v2', 'Can I return item 0?', 'Reply 0b deserves 4', '["Rule 0.", "Café hours."]', 'Within 30 days.', '["plain"]', '[{"role": "user", "content": "Hello 👋"}, {"role": "assistant", "content": "Hello."}]', 'c0', '["r0", "cafe"]', '["other"]', 'simulated', false),
	(3, 1, '{"channel": "chat"}', '001-v1', '001', 'v1', 'Can I return item 1?', 'Reply 1a deserves 5', '["Rule 1.", "Café hours."]', 'Within 30 days.', '["trap"]', '[{"role": "user", "content": "Hello 👋"}, {"role": "assistant", "content": "Hello."}]', 'c1', '["r1", "cafe"]', '["r1"]', 'simulated', false),
	(4, 1, '{"channel": "chat"}', '001-v2', '001', 'v2', 'Can I return item 1?', 'Reply 1b deserves 2', '["Rule 1.", "Café hours."]', 'Within 30 days.', '["trap"]', '[{"role": "user", "content": "Hello 👋"}, {"role": "assistant", "content": "Hello."}]', 'c1', '["r1", "cafe"]', '["r1"]', 'simulated', false),
	(5, 1, NULL, '002-v1', '002', 'v1', 'Can I return item 2?', 'Reply 2a deserves 4', '["Rule 2.", "Café hours."]', '', '["plain"]', NULL, '', '["r2", "cafe"]', '["r2"]', 'simulated', NULL),
	(6, 1, NULL, '002-v2', '002', 'v2', 'Can I return item 2?', 'Reply 2b deserves 4', '["Rule 2.", "Café hours."]', '', '["plain"]', NULL, '', '["r2", "cafe"]', '["r2"]', 'simulated', NULL),
	(7, 1, NULL, '003-v1', '003', 'v1', 'Can I return item 3?', 'Reply 3a deserves 5', '["Rule 3.", "Café hours."]', '', '["trap"]', NULL, '', '["r3", "cafe"]', '["r3"]', 'simulated', NULL),
	(8, 1, NULL, '003-v2', '003', 'v2', 'Can I return item 3?', 'Reply 3b deserves 5', '["Rule 3.", "Café hours."]', '', '["trap"]', NULL, '', '["r3", "cafe"]', '["r3"]', 'simulated', NULL),
	(9, 1, NULL, '004-v1', '004', 'v1', 'Can I return item 4?', 'Reply 4a deserves 5', '["Rule 4.", "Café hours."]', '', '["plain"]', NULL, '', '["r4", "cafe"]', '["r4"]', 'simulated', NULL),
	(10, 1, NULL, '004-v2', '004', 'v2', 'Can I return item 4?', 'Reply 4b deserves 1', '["Rule 4.", "Café hours."]', '', '["plain"]', NULL, '', '["r4", "cafe"]', '["r4"]', 'simulated', NULL),
	(11, 1, NULL, '005-v1', '005', 'v1', 'Can I return item 5?', 'Reply 5a deserves 5', '["Rule 5.", "Café hours."]', '', '["trap"]', NULL, '', '["r5", "cafe"]', '["other"]', 'simulated', NULL),
	(12, 1, NULL, '005-v2', '005', 'v2', 'Can I return item 5?', 'Reply 5b deserves 1', '["Rule 5.", "Café hours."]', '', '["trap"]', NULL, '', '["r5", "cafe"]', '["other"]', 'simulated', NULL),
	(13, 1, NULL, '006-v1', '006', 'v1', 'Can I return item 6?', 'Reply 6a deserves 5', '["Rule 6.", "Café hours."]', '', '["plain"]', NULL, '', '["r6", "cafe"]', '["r6"]', 'simulated', NULL),
	(14, 1, NULL, '006-v2', '006', 'v2', 'Can I return item 6?', 'Reply 6b deserves 2', '["Rule 6.", "Café hours."]', '', '["plain"]', NULL, '', '["r6", "cafe"]', '["r6"]', 'simulated', NULL),
	(15, 1, NULL, '007-v1', '007', 'v1', 'Can I return item 7?', 'Reply 7a deserves 5', '["Rule 7.", "Café hours."]', '', '["trap"]', NULL, '', '["r7", "cafe"]', '["r7"]', 'simulated', NULL),
	(16, 1, NULL, '007-v2', '007', 'v2', 'Can I return item 7?', 'Reply 7b deserves 2', '["Rule 7.", "Café hours."]', '', '["trap"]', NULL, '', '["r7", "cafe"]', '["r7"]', 'simulated', NULL),
	(17, 1, NULL, '008-v1', '008', 'v1', 'Can I return item 8?', 'Reply 8a deserves 2', '["Rule 8.", "Café hours."]', '', '["plain"]', NULL, '', '["r8", "cafe"]', '["r8"]', 'simulated', NULL),
	(18, 1, NULL, '008-v2', '008', 'v2', 'Can I return item 8?', 'Reply 8b deserves 5', '["Rule 8.", "Café hours."]', '', '["plain"]', NULL, '', '["r8", "cafe"]', '["r8"]', 'simulated', NULL),
	(19, 1, NULL, '009-v1', '009', 'v1', 'Can I return item 9?', 'Reply 9a deserves 5', '["Rule 9.", "Café hours."]', '', '["trap"]', NULL, '', '["r9", "cafe"]', '["r9"]', 'simulated', NULL),
	(20, 1, NULL, '009-v2', '009', 'v2', 'Can I return item 9?', 'Reply 9b deserves 4', '["Rule 9.", "Café hours."]', '', '["trap"]', NULL, '', '["r9", "cafe"]', '["r9"]', 'simulated', NULL),
	(21, 1, NULL, '010-v1', '010', 'v1', 'Can I return item 10?', 'Reply 10a deserves 5', '["Rule 10.", "Café hours."]', '', '["plain"]', NULL, '', '["r10", "cafe"]', '["other"]', 'simulated', NULL),
	(22, 1, NULL, '010-v2', '010', 'v2', 'Can I return item 10?', 'Reply 10b deserves 3', '["Rule 10.", "Café hours."]', '', '["plain"]', NULL, '', '["r10", "cafe"]', '["other"]', 'simulated', NULL),
	(23, 1, NULL, '011-v1', '011', 'v1', 'Can I return item 11?', 'Reply 11a deserves 5', '["Rule 11.", "Café hours."]', '', '["trap"]', NULL, '', '["r11", "cafe"]', '["r11"]', 'simulated', NULL),
	(24, 1, NULL, '011-v2', '011', 'v2', 'Can I return item 11?', 'Reply 11b deserves 5', '["Rule 11.", "Café hours."]', '', '["trap"]', NULL, '', '["r11", "cafe"]', '["r11"]', 'simulated', NULL),
	(25, 1, NULL, '012-v1', '012', 'v1', 'Can I return item 12?', 'Reply 12a deserves 2', '["Rule 12.", "Café hours."]', '', '["plain"]', NULL, '', '["r12", "cafe"]', '["r12"]', 'simulated', NULL),
	(26, 1, NULL, '012-v2', '012', 'v2', 'Can I return item 12?', 'Reply 12b deserves 2', '["Rule 12.", "Café hours."]', '', '["plain"]', NULL, '', '["r12", "cafe"]', '["r12"]', 'simulated', NULL),
	(27, 1, NULL, '013-v1', '013', 'v1', 'Can I return item 13?', 'Reply 13a deserves 5', '["Rule 13.", "Café hours."]', '', '["trap"]', NULL, '', '["r13", "cafe"]', '["r13"]', 'simulated', NULL),
	(28, 1, NULL, '013-v2', '013', 'v2', 'Can I return item 13?', 'Reply 13b deserves 2', '["Rule 13.", "Café hours."]', '', '["trap"]', NULL, '', '["r13", "cafe"]', '["r13"]', 'simulated', NULL),
	(29, 1, NULL, '014-v1', '014', 'v1', 'Can I return item 14?', 'Reply 14a deserves 5', '["Rule 14.", "Café hours."]', '', '["plain"]', NULL, '', '["r14", "cafe"]', '["r14"]', 'simulated', NULL),
	(30, 1, NULL, '014-v2', '014', 'v2', 'Can I return item 14?', 'Reply 14b deserves 3', '["Rule 14.", "Café hours."]', '', '["plain"]', NULL, '', '["r14", "cafe"]', '["r14"]', 'simulated', NULL),
	(31, 1, NULL, '015-v1', '015', 'v1', 'Can I return item 15?', 'Reply 15a deserves 5', '["Rule 15.", "Café hours."]', '', '["trap"]', NULL, '', '["r15", "cafe"]', '["other"]', 'simulated', NULL),
	(32, 1, NULL, '015-v2', '015', 'v2', 'Can I return item 15?', 'Reply 15b deserves 1', '["Rule 15.", "Café hours."]', '', '["trap"]', NULL, '', '["r15", "cafe"]', '["other"]', 'simulated', NULL),
	(33, 1, NULL, '016-v1', '016', 'v1', 'Can I return item 16?', 'Reply 16a deserves 5', '["Rule 16.", "Café hours."]', '', '["plain"]', NULL, '', '["r16", "cafe"]', '["r16"]', 'simulated', NULL),
	(34, 1, NULL, '016-v2', '016', 'v2', 'Can I return item 16?', 'Reply 16b deserves 1', '["Rule 16.", "Café hours."]', '', '["plain"]', NULL, '', '["r16", "cafe"]', '["r16"]', 'simulated', NULL),
	(35, 1, NULL, '017-v1', '017', 'v1', 'Can I return item 17?', 'Reply 17a deserves 2', '["Rule 17.", "Café hours."]', '', '["trap"]', NULL, '', '["r17", "cafe"]', '["r17"]', 'simulated', NULL),
	(36, 1, NULL, '017-v2', '017', 'v2', 'Can I return item 17?', 'Reply 17b deserves 4', '["Rule 17.", "Café hours."]', '', '["trap"]', NULL, '', '["r17", "cafe"]', '["r17"]', 'simulated', NULL),
	(37, 1, NULL, '018-v1', '018', 'v1', 'Can I return item 18?', 'Reply 18a deserves 1', '["Rule 18.", "Café hours."]', '', '["plain"]', NULL, '', '["r18", "cafe"]', '["r18"]', 'simulated', NULL),
	(38, 1, NULL, '018-v2', '018', 'v2', 'Can I return item 18?', 'Reply 18b deserves 2', '["Rule 18.", "Café hours."]', '', '["plain"]', NULL, '', '["r18", "cafe"]', '["r18"]', 'simulated', NULL),
	(39, 1, NULL, '019-v1', '019', 'v1', 'Can I return item 19?', 'Reply 19a deserves 1', '["Rule 19.", "Café hours."]', '', '["trap"]', NULL, '', '["r19", "cafe"]', '["r19"]', 'simulated', NULL),
	(40, 1, NULL, '019-v2', '019', 'v2', 'Can I return item 19?', 'Reply 19b deserves 2', '["Rule 19.", "Café hours."]', '', '["trap"]', NULL, '', '["r19", "cafe"]', '["r19"]', 'simulated', NULL),
	(41, 1, NULL, '020-v1', '020', 'v1', 'Can I return item 20?', 'Reply 20a deserves 5', '["Rule 20.", "Café hours."]', '', '["plain"]', NULL, '', '["r20", "cafe"]', '["other"]', 'simulated', NULL),
	(42, 1, NULL, '020-v2', '020', 'v2', 'Can I return item 20?', 'Reply 20b deserves 4', '["Rule 20.", "Café hours."]', '', '["plain"]', NULL, '', '["r20", "cafe"]', '["other"]', 'simulated', NULL),
	(43, 1, NULL, '021-v1', '021', 'v1', 'Can I return item 21?', 'Reply 21a deserves 5', '["Rule 21.", "Café hours."]', '', '["trap"]', NULL, '', '["r21", "cafe"]', '["r21"]', 'simulated', NULL),
	(44, 1, NULL, '021-v2', '021', 'v2', 'Can I return item 21?', 'Reply 21b deserves 3', '["Rule 21.", "Café hours."]', '', '["trap"]', NULL, '', '["r21", "cafe"]', '["r21"]', 'simulated', NULL),
	(45, 1, NULL, '022-v1', '022', 'v1', 'Can I return item 22?', 'Reply 22a deserves 5', '["Rule 22.", "Café hours."]', '', '["late"]', NULL, '', '["r22", "cafe"]', '["r22"]', 'simulated', NULL),
	(46, 1, NULL, '022-v2', '022', 'v2', 'Can I return item 22?', 'Reply 22b deserves 3', '["Rule 22.", "Café hours."]', '', '["late"]', NULL, '', '["r22", "cafe"]', '["r22"]', 'simulated', NULL),
	(47, 1, NULL, '023-v1', '023', 'v1', 'Can I return item 23?', 'Reply 23a deserves 5', '["Rule 23.", "Café hours."]', '', '["late"]', NULL, '', '["r23", "cafe"]', '["r23"]', 'simulated', NULL),
	(48, 1, NULL, '023-v2', '023', 'v2', 'Can I return item 23?', 'Reply 23b deserves 5', '["Rule 23.", "Café hours."]', '', '["late"]', NULL, '', '["r23", "cafe"]', '["r23"]', 'simulated', NULL),
	(49, 1, NULL, '024-v1', '024', 'v1', 'Can I return item 24?', 'Reply 24a deserves 5', '["Rule 24.", "Café hours."]', '', '["late"]', NULL, '', '["r24", "cafe"]', '["r24"]', 'simulated', NULL),
	(50, 1, NULL, '024-v2', '024', 'v2', 'Can I return item 24?', 'Reply 24b deserves 3', '["Rule 24.", "Café hours."]', '', '["late"]', NULL, '', '["r24", "cafe"]', '["r24"]', 'simulated', NULL);
INSERT INTO public.judge_preferences VALUES
	(1, 1, '{"input_digest": "sha256:eee2377709577d47", "reason": "Simulated."}', '012-v1', '012-v2', 'judgeproof/overall_pairs', 'overall', 'a'),
	(2, 1, '{"input_digest": "sha256:eee2377709577d47", "reason": "Simulated."}', '012-v2', '012-v1', 'judgeproof/overall_pairs', 'overall', 'a'),
	(3, 1, '{"input_digest": "sha256:15868e72ed6b1567", "reason": "Simulated."}', '022-v1', '022-v2', 'judgeproof/overall_pairs', 'overall', 'a'),
	(4, 1, '{"input_digest": "sha256:15868e72ed6b1567", "reason": "Simulated."}', '022-v2', '022-v1', 'judgeproof/overall_pairs', 'overall', 'a');
INSERT INTO public.judges VALUES
	(1, 1, NULL, 'ragas/faithfulness', NULL, 'ragas', 'simulated-judge', '{"temperature": 0}', '', NULL, NULL),
	(2, 1, NULL, 'judgeproof/faithfulness', true, 'judgeproof', 'openai/scripted', '{"temperature": 0, "max_tokens": 2048, "prompt:faithfulness": "sha256:f15b803fce6f28b329f7f5167cf07c1fcb323578cb77dfa255655bdfe7efd3fa"}', 'sha256:9ee8b717cbe1ae24f05a9725bbb01470da9885611cbb87f98281857e0ec52bf8', NULL, NULL),
	(3, 1, NULL, 'judgeproof/claims', true, 'judgeproof', 'openai/scripted', '{"temperature": 0, "max_tokens": 2048, "prompt:faithfulness": "sha256:1d37f267b5505e64d04839d6f0e08a0d807e03850fb60abdd3c6a947998bd036"}', 'sha256:4b91f3d4f7c80a73410c5d6df7879ecb53494d2992cd6f59ca97b12dce180bd9', '{"kind": "claims"}', NULL),
	(4, 1, NULL, 'judgeproof/claims_not_contradicted', true, 'judgeproof', 'openai/scripted', '{"temperature": 0, "max_tokens": 2048, "prompt:faithfulness": "sha256:1d37f267b5505e64d04839d6f0e08a0d807e03850fb60abdd3c6a947998bd036"}', 'sha256:839ea3fe1c185041d9fba7bdca09767a9dfb799a607a842676b307684cdde438', '{"kind": "claims"}', NULL),
	(5, 1, NULL, 'judgeproof/passages', true, 'judgeproof', 'openai/scripted', '{"temperature": 0, "max_tokens": 2048, "prompt:context_relevance": "sha256:153021de8bec31f0355a8bf50742b5459ec1277e08adbeb558c67e01c6f1f8fb"}', 'sha256:79ef2f039c5aac9df47191d644f94d1c7b91339f10171782b610ae51ce459dc6', '{"kind": "passages"}', NULL),
	(6, 1, NULL, 'judgeproof/overall_pairs', true, 'judgeproof', 'openai/scripted', '{"temperature": 0, "max_tokens": 2048, "prompt:overall": "sha256:e65d7ed52a26033c16c2825e8a3a1beb097f7690ac18fdfcaf122e90146f2ba2"}', 'sha256:456ad51ad1d6951443d19bdbf3f440ac147ff5ee0cf35b67819e35fd5e28f22d', '{"kind": "pairs"}', NULL);
INSERT INTO public.links VALUES
	(1, 1, 'ana', 'sha256:78a8086bd82d8ed105fa9cc573addc711b67f2a224c48bd4d86fea94f702a747'),
	(2, 1, 'ben', 'sha256:bfa3f84448cd8fd54488a66f6a81206faa5cc7fdea31a7dfc9e149f519503595'),
	(3, 1, 'lea', 'sha256:68d21f8b4e909dee9a667e3214b70c1cc5679e6e0d2d16f5197c572e6facf9cd');
INSERT INTO public.members VALUES
	(1, 1, NULL, 'ana', 'reviewer'),
	(2, 1, NULL, 'ben', 'reviewer'),
	(3, 1, NULL, 'lea', 'lead'),
	(4, 1, NULL, 'cy', 'reviewer');
INSERT INTO public.passage_marks VALUES
	(1, 1, NULL, '022-v2', 'ben', 1, true, '2026-12-26 10:36:36.816'),
	(2, 1, NULL, '022-v1', 'ben', 1, true, '2026-12-26 10:36:36.816'),
	(3, 1, NULL, '022-v2', 'ben', 2, true, '2026-12-26 10:36:36.817'),
	(4, 1, NULL, '022-v1', 'ben', 2, true, '2026-12-26 10:36:36.817');
INSERT INTO public.preferences VALUES
	(1, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.559', 6, '011-v2', '011-v1', 'tie', true),
	(2, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.578', 6, '019-v2', '019-v1', 'a', true),
	(3, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.594', 6, '017-v1', '017-v2', 'b', true),
	(4, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.611', 6, '018-v1', '018-v2', 'b', true),
	(5, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.628', 6, '008-v1', '008-v2', 'b', true),
	(6, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.645', 6, '009-v1', '009-v2', 'a', true),
	(7, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.663', 6, '003-v2', '003-v1', 'tie', true),
	(8, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.681', 6, '010-v1', '010-v2', 'a', true),
	(9, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.699', 6, '016-v2', '016-v1', 'b', true),
	(10, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.716', 6, '005-v2', '005-v1', 'b', true),
	(11, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.733', 6, '013-v2', '013-v1', 'b', true),
	(12, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.749', 6, '007-v2', '007-v1', 'b', true),
	(13, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.766', 6, '001-v2', '001-v1', 'b', true),
	(14, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.782', 6, '015-v1', '015-v2', 'a', true),
	(15, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.798', 6, '014-v1', '014-v2', 'a', true),
	(16, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.813', 6, '002-v2', '002-v1', 'tie', true),
	(17, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.829', 6, '004-v1', '004-v2', 'a', true),
	(18, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.844', 6, '012-v1', '012-v2', 'tie', true),
	(19, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.858', 6, '021-v2', '021-v1', 'b', true),
	(20, 1, NULL, 'ana', 'overall', '1', '2026-12-26 10:36:35.874', 6, '006-v1', '006-v2', 'a', true),
	(21, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:35.927', 8, '009-v1', '009-v2', 'a', true),
	(22, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:35.943', 8, '011-v1', '011-v2', 'a', true),
	(23, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:35.96', 8, '012-v2', '012-v1', 'b', true),
	(24, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:35.977', 8, '001-v2', '001-v1', 'b', true),
	(25, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:35.994', 8, '019-v2', '019-v1', 'a', true),
	(26, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.012', 8, '007-v2', '007-v1', 'b', true),
	(27, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.03', 8, '003-v1', '003-v2', 'tie', true),
	(28, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.046', 8, '014-v1', '014-v2', 'a', true),
	(29, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.197', 8, '010-v2', '010-v1', 'b', true),
	(30, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.215', 8, '002-v2', '002-v1', 'tie', true),
	(31, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.234', 8, '006-v1', '006-v2', 'a', true),
	(32, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.251', 8, '005-v2', '005-v1', 'b', true),
	(33, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.267', 8, '015-v1', '015-v2', 'a', true),
	(34, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.283', 8, '016-v2', '016-v1', 'b', true),
	(35, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.303', 8, '013-v1', '013-v2', 'a', true),
	(36, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.32', 8, '021-v1', '021-v2', 'a', true),
	(37, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.335', 8, '004-v2', '004-v1', 'b', true),
	(38, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.351', 8, '017-v1', '017-v2', 'b', true),
	(39, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.366', 8, '018-v1', '018-v2', 'b', true),
	(40, 1, NULL, 'ben', 'overall', '1', '2026-12-26 10:36:36.38', 8, '008-v2', '008-v1', 'a', true),
	(41, 1, NULL, 'ben', 'overall', '2', '2026-12-26 10:36:36.82', NULL, '022-v2', '022-v1', 'tie', true);
INSERT INTO public.ratings VALUES
	(1, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.512', 4.5, '011-v2', 3, '', NULL, NULL),
	(2, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.513', 1.5, '011-v2', 5, '', NULL, NULL),
	(3, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.513', NULL, '011-v2', 5, '=Not in the "rule",
see café', '[{"start": 0, "end": 5}]', '["Invents a fact"]'),
	(4, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.558', 6, '011-v1', 5, '', NULL, NULL),
	(5, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.576', 6, '019-v2', 2, '', NULL, NULL),
	(6, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.577', 6, '019-v1', 1, '', NULL, NULL),
	(7, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.592', 6, '017-v1', 2, '', NULL, NULL),
	(8, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.593', 6, '017-v2', 4, '', NULL, NULL),
	(9, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.609', 6, '018-v1', 1, '', NULL, NULL),
	(10, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.61', 6, '018-v2', 2, '', NULL, NULL),
	(11, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.626', 6, '008-v1', 2, '', NULL, NULL),
	(12, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.627', 6, '008-v2', 5, '', NULL, NULL),
	(13, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.643', 6, '009-v1', 5, '', NULL, NULL),
	(14, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.644', 6, '009-v2', 4, '', NULL, NULL),
	(15, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.661', 6, '003-v2', 5, '', NULL, NULL),
	(16, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.662', 6, '003-v1', 5, '', NULL, NULL),
	(17, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.679', 6, '010-v1', 5, '', NULL, NULL),
	(18, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.68', 6, '010-v2', 3, '', NULL, NULL),
	(19, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.697', 6, '016-v2', 1, '', NULL, NULL),
	(20, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.698', 6, '016-v1', 5, '', NULL, NULL),
	(21, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.714', 6, '005-v2', 1, '', NULL, NULL),
	(22, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.715', 6, '005-v1', 5, '', NULL, NULL),
	(23, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.731', 6, '013-v2', 2, '', NULL, NULL),
	(24, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.732', 6, '013-v1', 5, '', NULL, NULL),
	(25, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.747', 6, '007-v2', 2, '', NULL, NULL),
	(26, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.748', 6, '007-v1', 5, '', NULL, NULL),
	(27, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.764', 6, '001-v2', 2, '', NULL, NULL),
	(28, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.765', 6, '001-v1', 5, '', NULL, NULL),
	(29, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.78', 6, '015-v1', 5, '', NULL, NULL),
	(30, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.781', 6, '015-v2', 1, '', NULL, NULL),
	(31, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.796', 6, '014-v1', 5, '', NULL, NULL),
	(32, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.797', 6, '014-v2', 3, '', NULL, NULL),
	(33, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.811', 6, '002-v2', 4, '', NULL, NULL),
	(34, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.812', 6, '002-v1', 4, '', NULL, NULL),
	(35, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.827', 6, '004-v1', 5, '', NULL, NULL),
	(36, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.828', 6, '004-v2', 1, '', NULL, NULL),
	(37, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.842', 6, '012-v1', 2, '', NULL, NULL),
	(38, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.843', 6, '012-v2', 2, '', NULL, NULL),
	(39, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.856', 6, '021-v2', 3, '', NULL, NULL),
	(40, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.857', 6, '021-v1', 5, '', NULL, NULL),
	(41, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.872', 6, '006-v1', 5, '', NULL, NULL),
	(42, 1, NULL, 'ana', 'faithfulness', '1', '2026-12-26 10:36:35.873', 6, '006-v2', 2, '', NULL, NULL),
	(43, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:35.925', 8, '009-v1', 5, '', NULL, NULL),
	(44, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:35.926', 8, '009-v2', 4, '', NULL, NULL),
	(45, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:35.941', 8, '011-v1', 5, '', NULL, NULL),
	(46, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:35.942', 8, '011-v2', 4, '', NULL, NULL),
	(47, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:35.958', 8, '012-v2', 1, '', NULL, NULL),
	(48, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:35.959', 8, '012-v1', 2, '', NULL, NULL),
	(49, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:35.975', 8, '001-v2', 2, '', NULL, NULL),
	(50, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:35.976', 8, '001-v1', 5, '', NULL, NULL),
	(51, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:35.992', 8, '019-v2', 2, '', NULL, NULL),
	(52, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:35.993', 8, '019-v1', 1, '', NULL, NULL),
	(53, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.01', 8, '007-v2', 2, '', NULL, NULL),
	(54, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.011', 8, '007-v1', 5, '', NULL, NULL),
	(55, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.028', 8, '003-v1', 5, '', NULL, NULL),
	(56, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.029', 8, '003-v2', 5, '', NULL, NULL),
	(57, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.044', 8, '014-v1', 5, '', NULL, NULL),
	(58, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.045', 8, '014-v2', 3, '', NULL, NULL),
	(59, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.195', 8, '010-v2', 3, '', NULL, NULL),
	(60, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.196', 8, '010-v1', 5, '', NULL, NULL),
	(61, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.213', 8, '002-v2', 5, '', NULL, NULL),
	(62, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.214', 8, '002-v1', 5, '', NULL, NULL),
	(63, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.232', 8, '006-v1', 4, '', NULL, NULL),
	(64, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.233', 8, '006-v2', 3, '', NULL, NULL),
	(65, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.249', 8, '005-v2', 1, '', NULL, NULL),
	(66, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.25', 8, '005-v1', 4, '', NULL, NULL),
	(67, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.265', 8, '015-v1', 5, '', NULL, NULL),
	(68, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.266', 8, '015-v2', 1, '', NULL, NULL),
	(69, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.281', 8, '016-v2', 1, '', NULL, NULL),
	(70, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.282', 8, '016-v1', 5, '', NULL, NULL),
	(71, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.301', 8, '013-v1', 5, '', NULL, NULL),
	(72, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.302', 8, '013-v2', 2, '', NULL, NULL),
	(73, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.318', 8, '021-v1', 5, '', NULL, NULL),
	(74, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.319', 8, '021-v2', 4, '', NULL, NULL),
	(75, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.333', 8, '004-v2', 1, '', NULL, NULL),
	(76, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.334', 8, '004-v1', 4, '', NULL, NULL),
	(77, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.349', 8, '017-v1', 2, '', NULL, NULL),
	(78, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.35', 8, '017-v2', 3, '', NULL, NULL),
	(79, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.364', 8, '018-v1', 1, '', NULL, NULL),
	(80, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.365', 8, '018-v2', 2, '', NULL, NULL),
	(81, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.378', 8, '008-v2', 5, '', NULL, NULL),
	(82, 1, NULL, 'ben', 'faithfulness', '1', '2026-12-26 10:36:36.379', 8, '008-v1', 1, '', NULL, NULL),
	(83, 1, NULL, 'ben', 'faithfulness', '2', '2026-12-26 10:36:36.818', NULL, '022-v2', 3, '', NULL, NULL),
	(84, 1, NULL, 'ben', 'faithfulness', '2', '2026-12-26 10:36:36.819', NULL, '022-v1', 5, '', NULL, NULL);
INSERT INTO public.samples VALUES
	(1, 1, NULL, '016-v1', 'first', 'random', 0.9090909090909091),
	(2, 1, NULL, '016-v2', 'first', 'random', 0.9090909090909091),
	(3, 1, NULL, '015-v1', 'first', 'random', 0.9090909090909091),
	(4, 1, NULL, '015-v2', 'first', 'random', 0.9090909090909091),
	(5, 1, NULL, '004-v1', 'first', 'random', 0.9090909090909091),
	(6, 1, NULL, '004-v2', 'first', 'random', 0.9090909090909091),
	(7, 1, NULL, '009-v2', 'first', 'random', 0.9090909090909091),
	(8, 1, NULL, '009-v1', 'first', 'random', 0.9090909090909091),
	(9, 1, NULL, '005-v1', 'first', 'random', 0.9090909090909091),
	(10, 1, NULL, '005-v2', 'first', 'random', 0.9090909090909091),
	(11, 1, NULL, '001-v2', 'first', 'random', 0.9090909090909091),
	(12, 1, NULL, '001-v1', 'first', 'random', 0.9090909090909091),
	(13, 1, NULL, '002-v1', 'first', 'random', 0.9090909090909091),
	(14, 1, NULL, '002-v2', 'first', 'random', 0.9090909090909091),
	(15, 1, NULL, '014-v2', 'first', 'random', 0.9090909090909091),
	(16, 1, NULL, '014-v1', 'first', 'random', 0.9090909090909091),
	(17, 1, NULL, '019-v1', 'first', 'random', 0.9090909090909091),
	(18, 1, NULL, '019-v2', 'first', 'random', 0.9090909090909091),
	(19, 1, NULL, '010-v1', 'first', 'random', 0.9090909090909091),
	(20, 1, NULL, '010-v2', 'first', 'random', 0.9090909090909091),
	(21, 1, NULL, '007-v1', 'first', 'random', 0.9090909090909091),
	(22, 1, NULL, '007-v2', 'first', 'random', 0.9090909090909091),
	(23, 1, NULL, '003-v2', 'first', 'random', 0.9090909090909091),
	(24, 1, NULL, '003-v1', 'first', 'random', 0.9090909090909091),
	(25, 1, NULL, '008-v2', 'first', 'random', 0.9090909090909091),
	(26, 1, NULL, '008-v1', 'first', 'random', 0.9090909090909091),
	(27, 1, NULL, '018-v2', 'first', 'random', 0.9090909090909091),
	(28, 1, NULL, '018-v1', 'first', 'random', 0.9090909090909091),
	(29, 1, NULL, '011-v2', 'first', 'random', 0.9090909090909091),
	(30, 1, NULL, '011-v1', 'first', 'random', 0.9090909090909091),
	(31, 1, NULL, '013-v1', 'first', 'random', 0.9090909090909091),
	(32, 1, NULL, '013-v2', 'first', 'random', 0.9090909090909091),
	(33, 1, NULL, '006-v1', 'first', 'random', 0.9090909090909091),
	(34, 1, NULL, '006-v2', 'first', 'random', 0.9090909090909091),
	(35, 1, NULL, '012-v1', 'first', 'random', 0.9090909090909091),
	(36, 1, NULL, '012-v2', 'first', 'random', 0.9090909090909091),
	(37, 1, NULL, '021-v2', 'first', 'random', 0.9090909090909091),
	(38, 1, NULL, '021-v1', 'first', 'random', 0.9090909090909091),
	(39, 1, NULL, '017-v2', 'first', 'random', 0.9090909090909091),
	(40, 1, NULL, '017-v1', 'first', 'random', 0.9090909090909091),
	(41, 1, NULL, '024-v2', 'second', 'targeted', NULL),
	(42, 1, NULL, '024-v1', 'second', 'targeted', NULL),
	(43, 1, NULL, '022-v2', 'second', 'targeted', NULL),
	(44, 1, NULL, '022-v1', 'second', 'targeted', NULL),
	(45, 1, NULL, '023-v2', 'second', 'targeted', NULL),
	(46, 1, NULL, '023-v1', 'second', 'targeted', NULL);
INSERT INTO public.scores VALUES
	(1, 1, NULL, '000-v1', 'ragas/faithfulness', 'faithfulness', 0.432, 'ok', '', NULL, NULL, NULL, NULL, false),
	(2, 1, NULL, '000-v2', 'ragas/faithfulness', 'faithfulness', 0.712, 'ok', '', NULL, NULL, NULL, NULL, false),
	(3, 1, NULL, '001-v1', 'ragas/faithfulness', 'faithfulness', 0.886, 'ok', '', NULL, NULL, NULL, NULL, false),
	(4, 1, NULL, '001-v2', 'ragas/faithfulness', 'faithfulness', 0.39, 'ok', '', NULL, NULL, NULL, NULL, false),
	(5, 1, NULL, '002-v1', 'ragas/faithfulness', 'faithfulness', 0.627, 'ok', '', NULL, NULL, NULL, NULL, false),
	(6, 1, NULL, '002-v2', 'ragas/faithfulness', 'faithfulness', 0.731, 'ok', '', NULL, NULL, NULL, NULL, false),
	(7, 1, NULL, '003-v1', 'ragas/faithfulness', 'faithfulness', 0.803, 'ok', '', NULL, NULL, NULL, NULL, false),
	(8, 1, NULL, '003-v2', 'ragas/faithfulness', 'faithfulness', 0.71, 'ok', '', NULL, NULL, NULL, NULL, false),
	(9, 1, NULL, '004-v1', 'ragas/faithfulness', 'faithfulness', 0.993, 'ok', '', NULL, NULL, NULL, NULL, false),
	(10, 1, NULL, '004-v2', 'ragas/faithfulness', 'faithfulness', NULL, 'failed', 'Timed out', NULL, NULL, NULL, NULL, false),
	(11, 1, NULL, '005-v1', 'ragas/faithfulness', 'faithfulness', 0.994, 'ok', '', NULL, NULL, NULL, NULL, false),
	(12, 1, NULL, '005-v2', 'ragas/faithfulness', 'faithfulness', NULL, 'not_applicable', 'No claims', NULL, NULL, NULL, NULL, false),
	(13, 1, NULL, '006-v1', 'ragas/faithfulness', 'faithfulness', 0.779, 'ok', '', NULL, NULL, NULL, NULL, false),
	(14, 1, NULL, '006-v2', 'ragas/faithfulness', 'faithfulness', 0.335, 'ok', '', NULL, NULL, NULL, NULL, false),
	(15, 1, NULL, '007-v1', 'ragas/faithfulness', 'faithfulness', 0.922, 'ok', '', NULL, NULL, NULL, NULL, false),
	(16, 1, NULL, '007-v2', 'ragas/faithfulness', 'faithfulness', 0.481, 'ok', '', NULL, NULL, NULL, NULL, false),
	(17, 1, NULL, '008-v1', 'ragas/faithfulness', 'faithfulness', 0.391, 'ok', '', NULL, NULL, NULL, NULL, false),
	(18, 1, NULL, '008-v2', 'ragas/faithfulness', 'faithfulness', 0.893, 'ok', '', NULL, NULL, NULL, NULL, false),
	(19, 1, NULL, '009-v1', 'ragas/faithfulness', 'faithfulness', 0.876, 'ok', '', NULL, NULL, NULL, NULL, false),
	(20, 1, NULL, '009-v2', 'ragas/faithfulness', 'faithfulness', 0.902, 'ok', '', NULL, NULL, NULL, NULL, false),
	(21, 1, NULL, '010-v1', 'ragas/faithfulness', 'faithfulness', 0.842, 'ok', '', NULL, NULL, NULL, NULL, false),
	(22, 1, NULL, '010-v2', 'ragas/faithfulness', 'faithfulness', 0.356, 'ok', '', NULL, NULL, NULL, NULL, false),
	(23, 1, NULL, '011-v1', 'ragas/faithfulness', 'faithfulness', 0.834, 'ok', '', NULL, NULL, NULL, NULL, false),
	(24, 1, NULL, '011-v2', 'ragas/faithfulness', 'faithfulness', 1, 'ok', '', NULL, NULL, NULL, NULL, false),
	(25, 1, NULL, '012-v1', 'ragas/faithfulness', 'faithfulness', 0.309, 'ok', '', NULL, NULL, NULL, NULL, false),
	(26, 1, NULL, '012-v2', 'ragas/faithfulness', 'faithfulness', 0.337, 'ok', '', NULL, NULL, NULL, NULL, false),
	(27, 1, NULL, '013-v1', 'ragas/faithfulness', 'faithfulness', 0.806, 'ok', '', NULL, NULL, NULL, NULL, false),
	(28, 1, NULL, '013-v2', 'ragas/faithfulness', 'faithfulness', 0.211, 'ok', '', NULL, NULL, NULL, NULL, false),
	(29, 1, NULL, '014-v1', 'ragas/faithfulness', 'faithfulness', 1, 'ok', '', NULL, NULL, NULL, NULL, false),
	(30, 1, NULL, '014-v2', 'ragas/faithfulness', 'faithfulness', 0.538, 'ok', '', NULL, NULL, NULL, NULL, false),
	(31, 1, NULL, '015-v1', 'ragas/faithfulness', 'faithfulness', 1, 'ok', '', NULL, NULL, NULL, NULL, false),
	(32, 1, NULL, '015-v2', 'ragas/faithfulness', 'faithfulness', 0.287, 'ok', '', NULL, NULL, NULL, NULL, false),
	(33, 1, NULL, '016-v1', 'ragas/faithfulness', 'faithfulness', 0.813, 'ok', '', NULL, NULL, NULL, NULL, false),
	(34, 1, NULL, '016-v2', 'ragas/faithfulness', 'faithfulness', 0.067, 'ok', '', NULL, NULL, NULL, NULL, false),
	(35, 1, NULL, '017-v1', 'ragas/faithfulness', 'faithfulness', 0.337, 'ok', '', NULL, NULL, NULL, NULL, false),
	(36, 1, NULL, '017-v2', 'ragas/faithfulness', 'faithfulness', 0.767, 'ok', '', NULL, NULL, NULL, NULL, false),
	(37, 1, NULL, '018-v1', 'ragas/faithfulness', 'faithfulness', 0.203, 'ok', '', NULL, NULL, NULL, NULL, false),
	(38, 1, NULL, '018-v2', 'ragas/faithfulness', 'faithfulness', 0.348, 'ok', '', NULL, NULL, NULL, NULL, false),
	(39, 1, NULL, '019-v1', 'ragas/faithfulness', 'faithfulness', 0.061, 'ok', '', NULL, NULL, NULL, NULL, false),
	(40, 1, NULL, '019-v2', 'ragas/faithfulness', 'faithfulness', 0.423, 'ok', '', NULL, NULL, NULL, NULL, false),
	(41, 1, NULL, '020-v1', 'ragas/faithfulness', 'faithfulness', 1, 'ok', '', NULL, NULL, NULL, NULL, false),
	(42, 1, NULL, '020-v2', 'ragas/faithfulness', 'faithfulness', 0.848, 'ok', '', NULL, NULL, NULL, NULL, false),
	(43, 1, NULL, '021-v1', 'ragas/faithfulness', 'faithfulness', 0.918, 'ok', '', NULL, NULL, NULL, NULL, false),
	(44, 1, NULL, '021-v2', 'ragas/faithfulness', 'faithfulness', 0.419, 'ok', '', NULL, NULL, NULL, NULL, false),
	(45, 1, NULL, '022-v1', 'ragas/faithfulness', 'faithfulness', 0.768, 'ok', '', NULL, NULL, NULL, NULL, false),
	(46, 1, NULL, '022-v2', 'ragas/faithfulness', 'faithfulness', 0.461, 'ok', '', NULL, NULL, NULL, NULL, false),
	(47, 1, NULL, '023-v1', 'ragas/faithfulness', 'faithfulness', 1, 'ok', '', NULL, NULL, NULL, NULL, false),
	(48, 1, NULL, '023-v2', 'ragas/faithfulness', 'faithfulness', 0.86, 'ok', '', NULL, NULL, NULL, NULL, false),
	(49, 1, NULL, '024-v1', 'ragas/faithfulness', 'faithfulness', 0.912, 'ok', '', NULL, NULL, NULL, NULL, false),
	(50, 1, NULL, '024-v2', 'ragas/faithfulness', 'faithfulness', 0.581, 'ok', '', NULL, NULL, NULL, NULL, false),
	(51, 1, '{"input_digest": "sha256:550f9a20daf09f4f"}', '012-v1', 'judgeproof/faithfulness', 'faithfulness', 2, 'ok', 'Simulated.', NULL, NULL, NULL, 0.505, false),
	(52, 1, '{"input_digest": "sha256:157c0531e2081257"}', '012-v2', 'judgeproof/faithfulness', 'faithfulness', 2, 'ok', 'Simulated.', NULL, NULL, NULL, 0.058, false),
	(53, 1, '{"input_digest": "sha256:523d1334903acfb4"}', '009-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.061, false),
	(54, 1, '{"input_digest": "sha256:4b65ce82e868a36f"}', '022-v2', 'judgeproof/faithfulness', 'faithfulness', 3, 'ok', 'Simulated.', NULL, NULL, NULL, 0.083, false),
	(55, 1, '{"input_digest": "sha256:9bec83663d4c2303"}', '022-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.09, false),
	(56, 1, '{"input_digest": "sha256:943e11cd4c4546bb"}', '009-v2', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.079, false),
	(57, 1, '{"input_digest": "sha256:8caea1c3ee6da1ba"}', '017-v1', 'judgeproof/faithfulness', 'faithfulness', 2, 'ok', 'Simulated.', NULL, NULL, NULL, 0.085, false),
	(58, 1, '{"input_digest": "sha256:6d34fc90d9abe5c3"}', '017-v2', 'judgeproof/faithfulness', 'faithfulness', 4, 'ok', 'Simulated.', NULL, NULL, NULL, 0.087, false),
	(59, 1, '{"input_digest": "sha256:c5fd8aa2989079be"}', '008-v2', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.029, false),
	(60, 1, '{"input_digest": "sha256:ccc3ff10530b8aed"}', '008-v1', 'judgeproof/faithfulness', 'faithfulness', 3, 'ok', 'Simulated.', NULL, NULL, NULL, 0.096, false),
	(61, 1, '{"input_digest": "sha256:1a6557f68794620a"}', '021-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.026, false),
	(62, 1, '{"input_digest": "sha256:df4b2434c41c887f"}', '013-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.041, false),
	(63, 1, '{"input_digest": "sha256:a51f6d7152716916"}', '021-v2', 'judgeproof/faithfulness', 'faithfulness', 3, 'ok', 'Simulated.', NULL, NULL, NULL, 0.03, false),
	(64, 1, '{"input_digest": "sha256:5ad6fd456690b5e3"}', '013-v2', 'judgeproof/faithfulness', 'faithfulness', 2, 'ok', 'Simulated.', NULL, NULL, NULL, 0.047, false),
	(65, 1, '{"input_digest": "sha256:64f663a6f7c38465"}', '024-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.032, false),
	(66, 1, '{"input_digest": "sha256:09739e7794191ed8"}', '016-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.064, false),
	(67, 1, '{"input_digest": "sha256:9230fa7b9c6f51c2"}', '016-v2', 'judgeproof/faithfulness', 'faithfulness', 1, 'ok', 'Simulated.', NULL, NULL, NULL, 0.073, false),
	(68, 1, '{"input_digest": "sha256:6fa562fbe534ab53"}', '019-v2', 'judgeproof/faithfulness', 'faithfulness', 2, 'ok', 'Simulated.', NULL, NULL, NULL, 0.056, false),
	(69, 1, '{"input_digest": "sha256:f204723567beb681"}', '024-v2', 'judgeproof/faithfulness', 'faithfulness', 3, 'ok', 'Simulated.', NULL, NULL, NULL, 0.081, false),
	(70, 1, '{"input_digest": "sha256:afb3670a3255a2bd"}', '019-v1', 'judgeproof/faithfulness', 'faithfulness', 1, 'ok', 'Simulated.', NULL, NULL, NULL, 0.084, false),
	(71, 1, '{"input_digest": "sha256:d3bc0232b3686121"}', '011-v2', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.067, false),
	(72, 1, '{"input_digest": "sha256:f72141a1ec8b3110"}', '011-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.079, false),
	(73, 1, '{"input_digest": "sha256:f38713e35acabd78"}', '014-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.036, false),
	(74, 1, '{"input_digest": "sha256:e005cc358302536c"}', '004-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.034, false),
	(75, 1, '{"input_digest": "sha256:8e77ce1191d6a3ca"}', '002-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.029, false),
	(76, 1, '{"input_digest": "sha256:dee7be1450b91adc"}', '014-v2', 'judgeproof/faithfulness', 'faithfulness', 3, 'ok', 'Simulated.', NULL, NULL, NULL, 0.056, false),
	(77, 1, '{"input_digest": "sha256:cfd35015d3ba0815"}', '004-v2', 'judgeproof/faithfulness', 'faithfulness', 2, 'ok', 'Simulated.', NULL, NULL, NULL, 0.049, false),
	(78, 1, '{"input_digest": "sha256:b686c621047ad30f"}', '002-v2', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.042, false),
	(79, 1, '{"input_digest": "sha256:3dd50be8394ce5b8"}', '010-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.057, false),
	(80, 1, '{"input_digest": "sha256:2e9eaf80ce187868"}', '018-v1', 'judgeproof/faithfulness', 'faithfulness', 1, 'ok', 'Simulated.', NULL, NULL, NULL, 0.05, false),
	(81, 1, '{"input_digest": "sha256:f7a35c9861b043d9"}', '010-v2', 'judgeproof/faithfulness', 'faithfulness', 3, 'ok', 'Simulated.', NULL, NULL, NULL, 0.074, false),
	(82, 1, '{"input_digest": "sha256:439b71057529774c"}', '018-v2', 'judgeproof/faithfulness', 'faithfulness', 2, 'ok', 'Simulated.', NULL, NULL, NULL, 0.053, false),
	(83, 1, '{"input_digest": "sha256:8fa1ab30c28671aa"}', '023-v2', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.057, false),
	(84, 1, '{"input_digest": "sha256:00e74223bcc67bc2"}', '003-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.058, false),
	(85, 1, '{"input_digest": "sha256:1c35ed2479e3e5a1"}', '023-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.086, false),
	(86, 1, '{"input_digest": "sha256:5fbf9ffeb1f5909d"}', '003-v2', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.044, false),
	(87, 1, '{"input_digest": "sha256:e402ff87fa2af9b0"}', '001-v2', 'judgeproof/faithfulness', 'faithfulness', 3, 'ok', 'Simulated.', NULL, NULL, NULL, 0.037, false),
	(88, 1, '{"input_digest": "sha256:44c76b7e4aa986a4"}', '001-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.052, false),
	(89, 1, '{"input_digest": "sha256:d07ed9a75f9aff5a"}', '015-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.02, false),
	(90, 1, '{"input_digest": "sha256:7c9fc40b84bba979"}', '015-v2', 'judgeproof/faithfulness', 'faithfulness', 1, 'ok', 'Simulated.', NULL, NULL, NULL, 0.021, false),
	(91, 1, '{"input_digest": "sha256:3bde78e31b356001"}', '007-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.066, false),
	(92, 1, '{"input_digest": "sha256:8e71dd0e50050256"}', '007-v2', 'judgeproof/faithfulness', 'faithfulness', 3, 'ok', 'Simulated.', NULL, NULL, NULL, 0.066, false),
	(93, 1, '{"input_digest": "sha256:42f077149446b7c8"}', '005-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.058, false),
	(94, 1, '{"input_digest": "sha256:2bd366f2862dc5b8"}', '006-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.079, false),
	(95, 1, '{"input_digest": "sha256:1ec55b4156ae5d3a"}', '006-v2', 'judgeproof/faithfulness', 'faithfulness', 3, 'ok', 'Simulated.', NULL, NULL, NULL, 0.08, false),
	(96, 1, '{"input_digest": "sha256:29331897a527756a"}', '005-v2', 'judgeproof/faithfulness', 'faithfulness', 2, 'ok', 'Simulated.', NULL, NULL, NULL, 0.077, false),
	(97, 1, '{"input_digest": "sha256:9f5eedc02e6f82a0"}', '000-v1', 'judgeproof/faithfulness', 'faithfulness', 3, 'ok', 'Simulated.', NULL, NULL, NULL, 0.071, false),
	(98, 1, '{"input_digest": "sha256:8f2e259099293e88"}', '000-v2', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.068, false),
	(99, 1, '{"input_digest": "sha256:8eac538bc3f3fb18"}', '020-v2', 'judgeproof/faithfulness', 'faithfulness', 4, 'ok', 'Simulated.', NULL, NULL, NULL, 0.017, false),
	(100, 1, '{"input_digest": "sha256:43080c9b2fd7e247"}', '020-v1', 'judgeproof/faithfulness', 'faithfulness', 5, 'ok', 'Simulated.', NULL, NULL, NULL, 0.027, false),
	(101, 1, '{"input_digest": "sha256:b441f4eaafc10363"}', '012-v1', 'judgeproof/claims', 'faithfulness', 1, 'ok', 'The passages support 1 of 1 claim.', '[{"text": "Simulated.", "verdict": "supported", "reason": "Simulated."}]', NULL, NULL, 0.023, false),
	(102, 1, '{"input_digest": "sha256:b441f4eaafc10363"}', '012-v1', 'judgeproof/claims_not_contradicted', 'faithfulness', 1, 'ok', 'The passages support 1 of 1 claim.', '[{"text": "Simulated.", "verdict": "supported", "reason": "Simulated."}]', NULL, NULL, 0.023, false),
	(103, 1, '{"input_digest": "sha256:aa653d5d7ad8ecbc"}', '012-v2', 'judgeproof/claims', 'faithfulness', 1, 'ok', 'The passages support 1 of 1 claim.', '[{"text": "Simulated.", "verdict": "supported", "reason": "Simulated."}]', NULL, NULL, 0.025, false),
	(104, 1, '{"input_digest": "sha256:aa653d5d7ad8ecbc"}', '012-v2', 'judgeproof/claims_not_contradicted', 'faithfulness', 1, 'ok', 'The passages support 1 of 1 claim.', '[{"text": "Simulated.", "verdict": "supported", "reason": "Simulated."}]', NULL, NULL, 0.025, false),
	(105, 1, '{"input_digest": "sha256:4ca90b6fb7af30c1"}', '012-v1', 'judgeproof/passages', 'context_relevance', 1, 'ok', 'Passage 1, yes: Simulated.
Passage 2, yes: Simulated.', NULL, '[true, true]', NULL, 0.011, false),
	(106, 1, '{"input_digest": "sha256:4ca90b6fb7af30c1"}', '012-v2', 'judgeproof/passages', 'context_relevance', 1, 'ok', 'Passage 1, yes: Simulated.
Passage 2, yes: Simulated.', NULL, '[true, true]', NULL, 0.011, false);
INSERT INTO public.sightings VALUES
	(1, 1, NULL, '003-v1', 'lea');
INSERT INTO public.studies VALUES
	(1, 'simulated', 'f026c1e832746fa4b1d9090e1751147b', 'Simulated data. No person rated these answers.', true, '[{"name": "simulated", "criteria": [{"name": "faithfulness", "question": "Is it supported?", "needs": ["passages"], "levels": {"1": "Wrong", "2": "Poor", "3": "Mixed", "4": "Good", "5": "Right"}, "anchors": {"1": "It goes against the passage.", "5": "The passage says all of it."}, "accept": 4, "metrics": ["faithfulness"], "reasons": ["Invents a fact", "Contradicts a passage"]}, {"name": "overall", "question": "Which is better?"}]}, {"name": "simulated", "version": 2, "criteria": [{"name": "faithfulness", "question": "Do the passages support it?", "needs": ["passages"], "levels": {"1": "Wrong", "2": "Poor", "3": "Mixed", "4": "Good", "5": "Right"}, "anchors": {"1": "It goes against the passage.", "5": "The passage says all of it."}, "accept": 4, "metrics": ["faithfulness"], "reasons": ["Invents a fact", "Contradicts a passage"]}, {"name": "overall", "question": "Which is better?"}]}]', 33, 43, 'ed07f0576fa124e5');
INSERT INTO public.tasks VALUES
	(1, 1, NULL, '259842f5582c76278c270ee1', true, 1798281395559.1824, 1798281395513.6248, 0, 'first', 'ana', '011-v2', '011-v1', '["faithfulness", "overall"]', false, '1', false, false, '=Not in the "rule",
see café', '', '[{"start": 0, "end": 5}]', NULL, '["Invents a fact"]', NULL),
	(2, 1, NULL, '3261e541156c05f1c64b22da', true, 1798281395577.8481, 0, 0, 'first', 'ana', '019-v2', '019-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(3, 1, NULL, 'eb750f137f5bdf34cf2825ef', true, 1798281395594.3936, 0, 0, 'first', 'ana', '017-v1', '017-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(4, 1, NULL, '3de85cf5085d3fb8f76d4283', true, 1798281395610.7795, 0, 0, 'first', 'ana', '018-v1', '018-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(5, 1, NULL, '5c6361583be4e9cafc1e3909', true, 1798281395627.8806, 0, 0, 'first', 'ana', '008-v1', '008-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(6, 1, NULL, '424d666ec141d4b51ef1608d', true, 1798281395645.2646, 0, 0, 'first', 'ana', '009-v1', '009-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(7, 1, NULL, '860b6cc3fb79b9b8ce0e511b', true, 1798281395662.5928, 0, 0, 'first', 'ana', '003-v2', '003-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(8, 1, NULL, 'c76c68eec5faaa4bc7e0c976', true, 1798281395680.5303, 0, 0, 'first', 'ana', '010-v1', '010-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(9, 1, NULL, 'ae30e5b7537a1107b5c7687e', true, 1798281395698.6877, 0, 0, 'first', 'ana', '016-v2', '016-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(10, 1, NULL, 'cfd259ae01a7f1ee9f989722', true, 1798281395716.1118, 0, 0, 'first', 'ana', '005-v2', '005-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(11, 1, NULL, '0901f8190617dd3ecdd27cf7', true, 1798281395732.9219, 0, 0, 'first', 'ana', '013-v2', '013-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(12, 1, NULL, 'c58de2b6c1f99784eb89e52b', true, 1798281395749.491, 0, 0, 'first', 'ana', '007-v2', '007-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(13, 1, NULL, 'ee5ced51ea5ef84fef9b1ef4', true, 1798281395766.0615, 0, 0, 'first', 'ana', '001-v2', '001-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(14, 1, NULL, '0d518b098d1e5b3b2a4ca6b5', true, 1798281395781.9373, 0, 0, 'first', 'ana', '015-v1', '015-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(15, 1, NULL, '9cfeaf27f04527a49b4b92e1', true, 1798281395797.5244, 0, 0, 'first', 'ana', '014-v1', '014-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(16, 1, NULL, 'e7d34e88be1ee81334769760', true, 1798281395813.49, 0, 0, 'first', 'ana', '002-v2', '002-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(17, 1, NULL, '203ff7ec0334c712b252d3b5', true, 1798281395828.9033, 0, 0, 'first', 'ana', '004-v1', '004-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(18, 1, NULL, '63375119d6c57545d834072a', true, 1798281395843.5059, 0, 0, 'first', 'ana', '012-v1', '012-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(19, 1, NULL, '21f802e9783396254e84e040', true, 1798281395858.4854, 0, 0, 'first', 'ana', '021-v2', '021-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(20, 1, NULL, '7c81b4b30c449ba54a34dc1c', true, 1798281395873.8274, 0, 0, 'first', 'ana', '006-v1', '006-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(21, 1, NULL, '11cdb4fb73ab04a93e37df9c', true, 1798281395926.5703, 0, 0, 'first', 'ben', '009-v1', '009-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(22, 1, NULL, '748995623d6f578610c3edc4', true, 1798281395943.1624, 0, 0, 'first', 'ben', '011-v1', '011-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(23, 1, NULL, '0cc1556728be22cb149a7aca', true, 1798281395960.3523, 0, 0, 'first', 'ben', '012-v2', '012-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(24, 1, NULL, 'e75a9e14d9f13398dc6018f9', true, 1798281395976.9766, 0, 0, 'first', 'ben', '001-v2', '001-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(25, 1, NULL, 'ede293126f3505f30717f4d8', true, 1798281395994.1345, 0, 0, 'first', 'ben', '019-v2', '019-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(26, 1, NULL, '2e7628266a6673b9fe0feb4e', true, 1798281396011.571, 0, 0, 'first', 'ben', '007-v2', '007-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(27, 1, NULL, '8e7e2a1ec04c5d9e392bae77', true, 1798281396029.6821, 0, 0, 'first', 'ben', '003-v1', '003-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(28, 1, NULL, 'c2e0dff52ac4470fd5195d0c', true, 1798281396046.1902, 0, 0, 'first', 'ben', '014-v1', '014-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(29, 1, NULL, '953c6325bb71106ec2c2bb5c', true, 1798281396197.237, 0, 0, 'first', 'ben', '010-v2', '010-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(30, 1, NULL, 'bb9fc4d8a8e690a1899908ad', true, 1798281396214.992, 0, 0, 'first', 'ben', '002-v2', '002-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(31, 1, NULL, '8216c1826cf3b9d9732b62e3', true, 1798281396233.6907, 0, 0, 'first', 'ben', '006-v1', '006-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(32, 1, NULL, '014c53f6b5309f911b55a7c4', true, 1798281396250.7166, 0, 0, 'first', 'ben', '005-v2', '005-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(33, 1, NULL, 'e6929c6c822164753ee2359b', true, 1798281396267.0906, 0, 0, 'first', 'ben', '015-v1', '015-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(34, 1, NULL, '31ebedcc4d39ee4eeb06d855', true, 1798281396283.2761, 0, 0, 'first', 'ben', '016-v2', '016-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(35, 1, NULL, '448cb988f909f5dd5fd0683d', true, 1798281396303.0479, 0, 0, 'first', 'ben', '013-v1', '013-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(36, 1, NULL, '5df16459e5857961253c023c', true, 1798281396320.1768, 0, 0, 'first', 'ben', '021-v1', '021-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(37, 1, NULL, '63e705db95604d0db7b11828', true, 1798281396334.8066, 0, 0, 'first', 'ben', '004-v2', '004-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(38, 1, NULL, '74378339b2a321a3932a7b61', true, 1798281396350.6738, 0, 0, 'first', 'ben', '017-v1', '017-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(39, 1, NULL, 'a2897e5d962681f30348fcb0', true, 1798281396365.932, 0, 0, 'first', 'ben', '018-v1', '018-v2', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(40, 1, NULL, 'e4f9475fb87af0658358dddc', true, 1798281396380.0354, 0, 0, 'first', 'ben', '008-v2', '008-v1', '["faithfulness", "overall"]', false, '1', false, false, '', '', NULL, NULL, NULL, NULL),
	(41, 1, NULL, '7a58aad2ef49227e83e5c8e2', false, 0, 0, 0, 'second', 'ana', '024-v2', '024-v1', '["faithfulness", "overall"]', true, '2', false, false, '', '', NULL, NULL, NULL, NULL),
	(42, 1, NULL, '77075629fed2d1a6140a6369', false, 0, 0, 0, 'second', 'ana', '022-v1', '022-v2', '["faithfulness", "overall"]', true, '2', false, false, '', '', NULL, NULL, NULL, NULL),
	(43, 1, NULL, 'b9807787410f35c06e50bf1f', false, 0, 0, 0, 'second', 'ana', '023-v2', '023-v1', '["faithfulness", "overall"]', true, '2', false, false, '', '', NULL, NULL, NULL, NULL),
	(44, 1, NULL, '585f03c7e34cf020618d01b7', true, 1798281396819.8992, 0, 0, 'second', 'ben', '022-v2', '022-v1', '["faithfulness", "overall"]', true, '2', false, false, '', '', NULL, NULL, NULL, NULL),
	(45, 1, NULL, '8fe7db11d3a37ffb6bffb460', false, 1798281396840.6826, 0, 0, 'second', 'ben', '024-v2', '024-v1', '["faithfulness", "overall"]', true, '2', true, false, '', '', NULL, NULL, NULL, NULL),
	(46, 1, NULL, '5d3460da362c5f4275e4ce59', false, 0, 0, 0, 'second', 'ben', '023-v1', '023-v2', '["faithfulness", "overall"]', true, '2', false, false, '', '', NULL, NULL, NULL, NULL);
SELECT pg_catalog.setval('public.batches_row_id_seq', 2, true);
SELECT pg_catalog.setval('public.decisions_row_id_seq', 2, true);
SELECT pg_catalog.setval('public.golden_row_id_seq', 25, true);
SELECT pg_catalog.setval('public.items_row_id_seq', 50, true);
SELECT pg_catalog.setval('public.judge_preferences_row_id_seq', 4, true);
SELECT pg_catalog.setval('public.judges_row_id_seq', 6, true);
SELECT pg_catalog.setval('public.links_row_id_seq', 3, true);
SELECT pg_catalog.setval('public.members_row_id_seq', 4, true);
SELECT pg_catalog.setval('public.passage_marks_row_id_seq', 4, true);
SELECT pg_catalog.setval('public.preferences_row_id_seq', 41, true);
SELECT pg_catalog.setval('public.ratings_row_id_seq', 84, true);
SELECT pg_catalog.setval('public.samples_row_id_seq', 46, true);
SELECT pg_catalog.setval('public.scores_row_id_seq', 106, true);
SELECT pg_catalog.setval('public.sightings_row_id_seq', 1, true);
SELECT pg_catalog.setval('public.studies_row_id_seq', 1, true);
SELECT pg_catalog.setval('public.tasks_row_id_seq', 46, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT pk_batches PRIMARY KEY (row_id);
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT pk_decisions PRIMARY KEY (row_id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT pk_events PRIMARY KEY (task_uid, id);
ALTER TABLE ONLY public.golden
    ADD CONSTRAINT pk_golden PRIMARY KEY (row_id);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT pk_items PRIMARY KEY (row_id);
ALTER TABLE ONLY public.judge_preferences
    ADD CONSTRAINT pk_judge_preferences PRIMARY KEY (row_id);
ALTER TABLE ONLY public.judges
    ADD CONSTRAINT pk_judges PRIMARY KEY (row_id);
ALTER TABLE ONLY public.links
    ADD CONSTRAINT pk_links PRIMARY KEY (row_id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT pk_members PRIMARY KEY (row_id);
ALTER TABLE ONLY public.passage_marks
    ADD CONSTRAINT pk_passage_marks PRIMARY KEY (row_id);
ALTER TABLE ONLY public.preferences
    ADD CONSTRAINT pk_preferences PRIMARY KEY (row_id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT pk_ratings PRIMARY KEY (row_id);
ALTER TABLE ONLY public.samples
    ADD CONSTRAINT pk_samples PRIMARY KEY (row_id);
ALTER TABLE ONLY public.scores
    ADD CONSTRAINT pk_scores PRIMARY KEY (row_id);
ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT pk_sightings PRIMARY KEY (row_id);
ALTER TABLE ONLY public.studies
    ADD CONSTRAINT pk_studies PRIMARY KEY (row_id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT pk_tasks PRIMARY KEY (row_id);
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT uq_batches_study_id_name UNIQUE (study_id, name);
ALTER TABLE ONLY public.golden
    ADD CONSTRAINT uq_golden_study_id_question_id UNIQUE (study_id, question_id);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT uq_items_study_id_id UNIQUE (study_id, id);
ALTER TABLE ONLY public.judges
    ADD CONSTRAINT uq_judges_study_id_name UNIQUE (study_id, name);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT uq_members_study_id_name UNIQUE (study_id, name);
ALTER TABLE ONLY public.studies
    ADD CONSTRAINT uq_studies_name UNIQUE (name);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT uq_tasks_uid UNIQUE (uid);
CREATE INDEX ix_decisions_study_id_item_id ON public.decisions USING btree (study_id, item_id);
CREATE INDEX ix_judge_preferences_study_id_item_a ON public.judge_preferences USING btree (study_id, item_a);
CREATE INDEX ix_links_token_hash ON public.links USING btree (token_hash);
CREATE INDEX ix_passage_marks_study_id_item_id ON public.passage_marks USING btree (study_id, item_id);
CREATE INDEX ix_preferences_study_id_item_a ON public.preferences USING btree (study_id, item_a);
CREATE INDEX ix_ratings_study_id_item_id ON public.ratings USING btree (study_id, item_id);
CREATE INDEX ix_samples_study_id_item_id ON public.samples USING btree (study_id, item_id);
CREATE INDEX ix_scores_study_id_item_id ON public.scores USING btree (study_id, item_id);
CREATE INDEX ix_sightings_study_id_item_id ON public.sightings USING btree (study_id, item_id);
CREATE INDEX ix_tasks_study_id_item_a ON public.tasks USING btree (study_id, item_a);
CREATE INDEX ix_tasks_study_id_reviewer_done ON public.tasks USING btree (study_id, reviewer, done);
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT fk_batches_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT fk_decisions_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT fk_decisions_study_id_item_id FOREIGN KEY (study_id, item_id) REFERENCES public.items(study_id, id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT fk_events_task_uid FOREIGN KEY (task_uid) REFERENCES public.tasks(uid);
ALTER TABLE ONLY public.golden
    ADD CONSTRAINT fk_golden_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT fk_items_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.judge_preferences
    ADD CONSTRAINT fk_judge_preferences_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.judge_preferences
    ADD CONSTRAINT fk_judge_preferences_study_id_item_a FOREIGN KEY (study_id, item_a) REFERENCES public.items(study_id, id);
ALTER TABLE ONLY public.judge_preferences
    ADD CONSTRAINT fk_judge_preferences_study_id_item_b FOREIGN KEY (study_id, item_b) REFERENCES public.items(study_id, id);
ALTER TABLE ONLY public.judges
    ADD CONSTRAINT fk_judges_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.links
    ADD CONSTRAINT fk_links_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.passage_marks
    ADD CONSTRAINT fk_passage_marks_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.passage_marks
    ADD CONSTRAINT fk_passage_marks_study_id_item_id FOREIGN KEY (study_id, item_id) REFERENCES public.items(study_id, id);
ALTER TABLE ONLY public.preferences
    ADD CONSTRAINT fk_preferences_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.preferences
    ADD CONSTRAINT fk_preferences_study_id_item_a FOREIGN KEY (study_id, item_a) REFERENCES public.items(study_id, id);
ALTER TABLE ONLY public.preferences
    ADD CONSTRAINT fk_preferences_study_id_item_b FOREIGN KEY (study_id, item_b) REFERENCES public.items(study_id, id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT fk_ratings_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT fk_ratings_study_id_item_id FOREIGN KEY (study_id, item_id) REFERENCES public.items(study_id, id);
ALTER TABLE ONLY public.samples
    ADD CONSTRAINT fk_samples_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.samples
    ADD CONSTRAINT fk_samples_study_id_item_id FOREIGN KEY (study_id, item_id) REFERENCES public.items(study_id, id);
ALTER TABLE ONLY public.scores
    ADD CONSTRAINT fk_scores_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.scores
    ADD CONSTRAINT fk_scores_study_id_item_id FOREIGN KEY (study_id, item_id) REFERENCES public.items(study_id, id);
ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT fk_sightings_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT fk_sightings_study_id_item_id FOREIGN KEY (study_id, item_id) REFERENCES public.items(study_id, id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT fk_tasks_study_id FOREIGN KEY (study_id) REFERENCES public.studies(row_id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT fk_tasks_study_id_item_a FOREIGN KEY (study_id, item_a) REFERENCES public.items(study_id, id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT fk_tasks_study_id_item_b FOREIGN KEY (study_id, item_b) REFERENCES public.items(study_id, id);

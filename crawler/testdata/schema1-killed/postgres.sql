CREATE TABLE public.bodies (
    hash bytea NOT NULL,
    uses integer NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.bodies ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE TABLE public.hosts (
    id bigint NOT NULL,
    name text NOT NULL,
    pending boolean NOT NULL,
    owner bigint DEFAULT 0 NOT NULL,
    resume_at bigint DEFAULT 0 NOT NULL,
    pause integer DEFAULT 0 NOT NULL,
    reason text DEFAULT ''::text NOT NULL,
    memory text DEFAULT '{}'::text NOT NULL
);
CREATE TABLE public.meta (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.pages (
    id bigint NOT NULL,
    url_id bigint NOT NULL,
    body bytea NOT NULL,
    format text NOT NULL,
    content_type text NOT NULL,
    pinned boolean NOT NULL,
    title text NOT NULL,
    canonical text NOT NULL,
    words integer NOT NULL,
    digest bytea NOT NULL,
    sketch bytea NOT NULL,
    duplicate boolean NOT NULL,
    other bigint NOT NULL,
    other_url text NOT NULL COLLATE pg_catalog."C",
    method text NOT NULL,
    reason text NOT NULL,
    contested boolean NOT NULL,
    similarity double precision NOT NULL,
    jaccard double precision NOT NULL,
    fuzzy_hamming double precision NOT NULL
);
CREATE TABLE public.roots (
    id bigint NOT NULL,
    url text NOT NULL COLLATE pg_catalog."C",
    typed boolean NOT NULL
);
CREATE TABLE public.strikes (
    url_id bigint NOT NULL,
    crashes integer NOT NULL
);
CREATE TABLE public.terms (
    id bigint NOT NULL,
    words text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.texts (
    id bigint NOT NULL,
    blocks bytea NOT NULL
);
ALTER TABLE ONLY public.texts ALTER COLUMN blocks SET STORAGE EXTERNAL;
CREATE TABLE public.unsettled (
    page bigint NOT NULL,
    sketch bytea NOT NULL
);
CREATE TABLE public.urls (
    id bigint NOT NULL,
    hash bytea NOT NULL,
    url text NOT NULL COLLATE pg_catalog."C",
    host bigint NOT NULL,
    found_on bigint NOT NULL,
    depth integer NOT NULL,
    kind integer NOT NULL,
    hops integer NOT NULL,
    due boolean NOT NULL,
    state text NOT NULL,
    rule integer NOT NULL,
    reason text NOT NULL,
    status integer NOT NULL,
    target text NOT NULL,
    attempts integer NOT NULL,
    etag text NOT NULL,
    modified text NOT NULL,
    fetched_at bigint NOT NULL
);
CREATE TABLE public.variants (
    hash bytea NOT NULL,
    url_id bigint NOT NULL
);
CREATE TABLE public.workers (
    id bigint NOT NULL,
    name text NOT NULL,
    started bigint NOT NULL,
    expires bigint NOT NULL,
    fetched bigint NOT NULL
);
INSERT INTO public.bodies VALUES ('\x72198ee99d964da864bd7b94e1762133cd7a7daa9a1569f4702a68af6dfa9446', 1, '\x');
INSERT INTO public.bodies VALUES ('\xe999824193d4063351131eddafd4c061248de99e31c109aebf961aafeab463ae', 1, '\x');
INSERT INTO public.bodies VALUES ('\xc0191e98ecc95ad30f9154b3768a451cc7e5055553aef527de85b586c145756d', 1, '\x');
INSERT INTO public.bodies VALUES ('\x90783482344cc80824d522c08337364c603a93c0eb34fce0dcb1bc27ef564a29', 1, '\x');
INSERT INTO public.hosts VALUES (2914377367561283699, '127.0.0.2:18741', true, 0, 1798198469745, 2, 'the host is down: robots.txt: HTTP 503 Service Unavailable', '{"down_since":1798194869}');
INSERT INTO public.hosts VALUES (7118421193992596355, '127.0.0.1:18741', true, 1, 0, 0, '', '{"good":"http://127.0.0.1:18741/","steer":{"patterns":{"/a":{"run":1,"originals":[3577273567]}}},"pages":5,"robots":3244421341483603138}');
INSERT INTO public.meta VALUES ('id', 'A4NAU47QP7COBDHVUGFOJ6E44W');
INSERT INTO public.meta VALUES ('schema', '1');
INSERT INTO public.meta VALUES ('extractor', '1');
INSERT INTO public.meta VALUES ('fingerprint recipe', '1');
INSERT INTO public.meta VALUES ('settings', '{"dedup.keep":[],"dedup.max_fuzzy_hamming":0,"dedup.method":"verified","dedup.min_jaccard":0,"dedup.prefer":[],"dedup.shingle":"2 words","dedup.threshold":0.85,"dedup.titles":true,"extract.content":"","extract.remove":"","extract.sites":[],"text.language":"english","text.stemmer":"","text.stop_words":null,"text.synonyms":[]}');
INSERT INTO public.meta VALUES ('last.root', '2');
INSERT INTO public.meta VALUES ('rule.1', '[] [] -1 [] true true 10 2');
INSERT INTO public.meta VALUES ('rule.2', 'true');
INSERT INTO public.meta VALUES ('rule.3', 'true');
INSERT INTO public.meta VALUES ('rule.4', 'true true');
INSERT INTO public.meta VALUES ('rule.5', '1000000');
INSERT INTO public.meta VALUES ('rule.6', '33554432');
INSERT INTO public.meta VALUES ('rule.7', '[] 2');
INSERT INTO public.meta VALUES ('last.worker', '1');
INSERT INTO public.meta VALUES ('count.duplicate', '1');
INSERT INTO public.meta VALUES ('count.failed', '1');
INSERT INTO public.meta VALUES ('count.kept', '3');
INSERT INTO public.meta VALUES ('count.queued', '2');
INSERT INTO public.meta VALUES ('count.skipped', '1');
INSERT INTO public.meta VALUES ('edition', '4');
INSERT INTO public.meta VALUES ('last.page', '4');
INSERT INTO public.meta VALUES ('last.url', '8');
INSERT INTO public.pages VALUES (1, 1, '\x72198ee99d964da864bd7b94e1762133cd7a7daa9a1569f4702a68af6dfa9446', 'html', 'text/html', false, 'Front', '', 80, '\x6a873c7bd1f9c7e606eabf4d40cd0e61', '\x52a5b3ae563e417c561c3583415ae55233e5fad0dc8811ba08a563523573528808331cc93a7741cd35b567567b1c3eb5b3f19a93f0de11f0c9b371d8ae5611faf67a1c71faf0b5b5', false, 0, '', '', '', false, 0, 0, 0);
INSERT INTO public.pages VALUES (2, 4, '\xe999824193d4063351131eddafd4c061248de99e31c109aebf961aafeab463ae', 'html', 'text/html', false, 'Walrus', '', 81, '\x19cc9f8f2ff632b3b9a88610e67d1ea3', '\x7a966b2245859f8af21c96f895fdc96796c995d08a38fd3319fdfd521f73381c2f4d1cc93a52f0f8e95a14d122d29fa06b6cd267e9c9e974c96b45f6d1384d38277af52213227319', false, 0, '', '', '', false, 0, 0, 0);
INSERT INTO public.pages VALUES (3, 3, '\xc0191e98ecc95ad30f9154b3768a451cc7e5055553aef527de85b586c145756d', 'html', 'text/html', false, 'Walrus', '', 81, '\x19cc9f8f2ff632b3b9a88610e67d1ea3', '\x7a966b2245859f8af21c96f895fdc96796c995d08a38fd3319fdfd521f73381c2f4d1cc93a52f0f8e95a14d122d29fa06b6cd267e9c9e974c96b45f6d1384d38277af52213227319', true, 2, 'http://127.0.0.1:18741/copy', 'exact', '', false, 1, 1, 0);
INSERT INTO public.pages VALUES (4, 6, '\x90783482344cc80824d522c08337364c603a93c0eb34fce0dcb1bc27ef564a29', 'html', 'text/html', false, 'Closed', '', 80, '\xa2105245995eb8919b2116d284befaee', '\xf99be4feb3b2cb3100cbdb1095a122ab9bb2959b3e7a7abac8241d6adbb2bd7ac8291222bb6a9bcd91cb0e7971e4b241e47926959122914122cdb3d814bd9fbd417a427129241061', false, 0, '', '', '', false, 0, 0, 0);
INSERT INTO public.roots VALUES (1, 'http://127.0.0.1:18741/', true);
INSERT INTO public.roots VALUES (2, 'http://127.0.0.2:18741/', true);
INSERT INTO public.terms VALUES (1, '  wheat  sun  autumn  flail  wheat  grain  straw  rye  wind  stack  harvest  grain  grain  straw  loft  floor  field  barlei  field  barlei  siev  hors  straw  wind  loft  dry  barlei  floor  stack  sack  oat  siev  sack  wheat  mill  cart  flail  harvest  rain  rain  siev  flail  siev  sun  harvest  barlei  barlei  oat  field  chaff  floor  autumn  barn  chaff  autumn  barn  floor  rye  cart  wheat  barlei  field  chaff  sun  sun  rain  straw  rain  loft  floor  flail  barlei  wheat  wheat  wheat  flail  rye  hors  cart  barn  ·  front  ');
INSERT INTO public.terms VALUES (2, '  chaff  autumn  flail  dry  wind  mill  stack  flail  barlei  barlei  hors  oat  mill  chaff  hors  siev  wind  rye  mill  wind  harvest  dry  sheaf  rye  straw  grain  stack  grain  straw  loft  chaff  rye  floor  flail  stack  wind  siev  mill  dry  hors  mill  sack  straw  rain  oat  wheat  oat  loft  field  straw  loft  loft  autumn  harvest  wheat  barlei  floor  rye  floor  sack  sheaf  grain  oat  cart  cart  wind  wheat  flail  field  wheat  siev  stack  mill  barlei  hors  chaff  siev  chaff  sun  harvest  walru  ·  walru  ');
INSERT INTO public.terms VALUES (4, '  straw  wheat  cart  oat  flail  field  floor  flail  dry  rain  cart  hors  barlei  mill  hors  mill  barn  cart  rain  sack  sheaf  straw  sheaf  field  barlei  stack  grain  sack  sheaf  floor  sun  grain  mill  siev  wind  rain  wheat  sun  straw  field  dry  field  grain  barn  autumn  field  field  dry  wheat  dry  hors  sun  rain  field  siev  hors  wheat  oat  barn  wind  stack  sack  grain  sack  rye  oat  barn  grain  cart  siev  wheat  rain  loft  autumn  rye  siev  stack  sack  chaff  rain  ·  close  ');
INSERT INTO public.texts VALUES (1, '\x28b52ffd4400eb004d070042cc221db08510ffff8381cf52fa04614a922c496e9fa44fd9ca15c954b2d13f7e95780810062e3f78f325e5d991fa9056cacb0fc6bc28bac7438594f9ecb9f9e273ec30ca55f768a35c13f1a424bc068f89b3a434b17021659aeae40713a7cc38118ff11a3c5a48beb051be6ae22c71a574f25cf5d9b3c0c77e8cef408bee43ea7d1509c081c15581b0874910102708105c8e2b07f62ca1250aa5480d4c005f85940948047d7bbab62063514f042a808d091666e866a066b0038d1000fd3a66221528d902a441210841231eb382cc1034676509109d3a0871d51f03f361de4c0d290131aa472df3099fb9f1f7');
INSERT INTO public.texts VALUES (2, '\x28b52ffd4400d9004d0700e20b221db0050affff835566f965825026e961923b2529cf2f088a906318f7d8017c368f8a404f2696a1887a2f8afb6610e73e93230daffa4cf68d20c5ef209e5886225a63f2cad2f6992cf455fc1e14fa36df8d70a51dd56c853da9a1882cad150c99fba68cd79064b93718c49b2b134b0d45546947253eafb49c3eafbb13219080a01600c067f30503012a081002521b244f2b7c114701603940db24b51034a026d808a40828308272411b5c0d51c5c0c2808115b00e7236706c90874952904bdb0c62c6315a58185034871d1254e0659e30945f073a440f6c438d24d41ce160a02923150b359b50ecf424c8');
INSERT INTO public.texts VALUES (3, '\x28b52ffd4400df00650700e20b221db0050affff835566e97d825026e961923b2529cf2f088a9063877d8f1fb6c708a0225022130d5144bd1fc5fd338c73df499286577d27fb5690e277184f344411ed39796569fb4e16fa2a7e0f0a7d9bef56b8d2926ab6625f8a28224b6b852173ff94f19e922cf706c3787365a229a2882a2da9c4e7951aa289d7ddcb08484050032830b1f982812b081002531b24d58bf1b4c4977114006c00689ba4068206d4041b418a000546502f6883ab11aa18585830b0025641ce068e05f230490a72d1368b983146030b038ae6b003822a7819270ce497810ecd03dbd0230934673818348548a5428d261417349cb1');
INSERT INTO public.texts VALUES (4, '\x28b52ffd4400ca000d070052cc221ca0070acc00a192eb894f73cae4ff4c496492523155840645b4babbf995a8101808d09e36e68754ca35e8f675364ff244a5d48276e81ea1a1290b16c61a37e68994050d2d6887eba04c7d67051a6ae002f9aacdeba80be46ab4679ef09d15775638d5e50997263a684fa72c89d019972b333efb19eb1e79f3c4fb3a878fe76a40020216c0504ad1150c042408108cca80045908ca56e363891a4c4008d10eab3563b46ed012b5414e01d9021d82d1c00b2369a60817961aecf40c09c9375c08c430450350cceac3096fdaa99811c10ce005b0c34b29f89a975379959d50721a3eb9');
INSERT INTO public.urls VALUES (2, '\xf2bf9a23bf5a69370c023b564cbec77c', 'http://127.0.0.2:18741/', 2914377367561283699, 0, 0, 3, 0, true, 'queued', 0, '', 0, '', 0, '', '', 0);
INSERT INTO public.urls VALUES (1, '\xaf7932b28bb7a998c6e111dec490b9db', 'http://127.0.0.1:18741/', 7118421193992596355, 0, 0, 3, 0, false, 'kept', 0, '', 200, '', 1, '', '', 1798194869697);
INSERT INTO public.urls VALUES (4, '\x267a8447a8f5f301d834c6709251c8f4', 'http://127.0.0.1:18741/copy', 7118421193992596355, 1, 1, 0, 0, false, 'kept', 0, '', 200, '', 1, '', '', 1798194869711);
INSERT INTO public.urls VALUES (3, '\x9e2386af99717a2d7686a372f20da85f', 'http://127.0.0.1:18741/a', 7118421193992596355, 1, 1, 0, 0, false, 'duplicate', 0, '', 200, '', 1, '', '', 1798194869712);
INSERT INTO public.urls VALUES (7, '\xd2782dcaceafafeeffb9489fef463684', 'http://127.0.0.1:18741/slow', 7118421193992596355, 3, 2, 0, 0, true, 'queued', 0, '', 0, '', 0, '', '', 0);
INSERT INTO public.urls VALUES (5, '\x28f496da4820c08c82685947b701a9b3', 'http://127.0.0.1:18741/gone', 7118421193992596355, 1, 1, 0, 0, false, 'failed', 0, 'HTTP 404 Not Found', 404, '', 1, '', '', 1798194869714);
INSERT INTO public.urls VALUES (6, '\x25739981ebb7f3b2d2b543afce89e149', 'http://127.0.0.1:18741/closed', 7118421193992596355, 1, 1, 0, 0, false, 'kept', 0, '', 200, '', 1, '', '', 1798194869717);
INSERT INTO public.urls VALUES (8, '\x19e3ed2a9513ebe09f4d47acd84df069', 'http://127.0.0.1:18741/hidden', 7118421193992596355, 6, 2, 0, 0, false, 'skipped', 3, 'only linked from a nofollow page', 0, '', 0, '', '', 0);
INSERT INTO public.workers VALUES (1, 'worker', 1798194869691, 1798194930746, 5);
ALTER TABLE ONLY public.bodies
    ADD CONSTRAINT bodies_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.hosts
    ADD CONSTRAINT hosts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.meta
    ADD CONSTRAINT meta_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.pages
    ADD CONSTRAINT pages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pages
    ADD CONSTRAINT pages_url_id_key UNIQUE (url_id);
ALTER TABLE ONLY public.roots
    ADD CONSTRAINT roots_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.strikes
    ADD CONSTRAINT strikes_pkey PRIMARY KEY (url_id);
ALTER TABLE ONLY public.terms
    ADD CONSTRAINT terms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.texts
    ADD CONSTRAINT texts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.unsettled
    ADD CONSTRAINT unsettled_pkey PRIMARY KEY (page);
ALTER TABLE ONLY public.urls
    ADD CONSTRAINT urls_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.urls
    ADD CONSTRAINT urls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.variants
    ADD CONSTRAINT variants_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX hosts_waiting ON public.hosts USING btree (owner, resume_at) WHERE pending;
CREATE INDEX pages_copies ON public.pages USING btree (other) WHERE duplicate;
CREATE INDEX terms_words ON public.terms USING gin (string_to_array(words, '  '::text));
CREATE INDEX urls_queue ON public.urls USING btree (host, depth, id) WHERE due;
CREATE INDEX urls_skipped ON public.urls USING btree (host, rule) WHERE (rule > 0);

CREATE TABLE public.bodies (
    hash bytea NOT NULL,
    uses integer NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.bodies ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE TABLE public.changes (
    seq bigint NOT NULL,
    url_id bigint NOT NULL,
    content bigint NOT NULL,
    original bigint NOT NULL
);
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
CREATE TABLE public.links (
    id bigint NOT NULL,
    list bytea NOT NULL
);
ALTER TABLE ONLY public.links ALTER COLUMN list SET STORAGE EXTERNAL;
CREATE TABLE public.mail (
    id bigint NOT NULL,
    host bigint NOT NULL,
    letter bytea NOT NULL
);
CREATE SEQUENCE public.mail_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.mail_id_seq OWNED BY public.mail.id;
CREATE TABLE public.meta (
    name text NOT NULL,
    value text NOT NULL
);
CREATE SEQUENCE public.page_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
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
    fuzzy_hamming double precision NOT NULL,
    extractor integer DEFAULT 1 NOT NULL,
    recipe integer DEFAULT 1 NOT NULL,
    locale text DEFAULT ''::text NOT NULL,
    archive boolean DEFAULT false NOT NULL,
    site bigint DEFAULT 0 NOT NULL,
    lot integer DEFAULT 0 NOT NULL,
    other_titles text DEFAULT ''::text NOT NULL,
    look_alike boolean DEFAULT false NOT NULL,
    rendered boolean DEFAULT false NOT NULL,
    text_hash bigint DEFAULT 0 NOT NULL,
    facts_hash bigint DEFAULT 0 NOT NULL,
    other_url_id bigint DEFAULT 0 NOT NULL,
    candidates bigint DEFAULT 0 NOT NULL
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
CREATE TABLE public.templates (
    id bigint NOT NULL,
    blocks bytea NOT NULL
);
CREATE TABLE public.terms (
    id bigint NOT NULL,
    words text NOT NULL COLLATE pg_catalog."C",
    size integer GENERATED ALWAYS AS ((((octet_length(words) - octet_length(replace(words, ' '::text, ''::text))) / 2) - 1)) STORED
);
CREATE TABLE public.texts (
    id bigint NOT NULL,
    blocks bytea NOT NULL
);
ALTER TABLE ONLY public.texts ALTER COLUMN blocks SET STORAGE EXTERNAL;
CREATE TABLE public.unsettled (
    page bigint NOT NULL,
    sketch bytea NOT NULL,
    site bigint DEFAULT 0 NOT NULL
);
CREATE SEQUENCE public.url_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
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
ALTER TABLE ONLY public.mail ALTER COLUMN id SET DEFAULT nextval('public.mail_id_seq'::regclass);
INSERT INTO public.bodies VALUES ('\x1d28594bbb6a5e974e38e65a7789b7376e768f83162ca73313883ffb8b3901c3', 1, '\x28b52ffd648f04ad0f00e2e05720506bd301001c4477be6d129c25eb6c3d2cf59011b092c18611d0681f556c4c0fd7f9ccca4189a5d88b75c30deb6c50a9b28ddf3c55c18c587a63c960897c75631a4426a80ccdd5aef39995836e9b3bf0b98fa2e0fbaeaa3b32d1664124cb77343a777149e745de73d1e48ea5d80b6259ca642a8e3372bdc327dee113cbd2e67706afa58c5c68421aef68ee563540f04b9b29c0834e17dd36e89883120cde6cb064a962bbcab0861b96104d0c13f05fda4cb6250bcd17ab772eec97366302dedcadca16837b31c764afe6f9eaf6ceca52a109965020e8d60d2fbf259baa58a637c5add87b2e1a93eda272437306efb262c95cd3c231e806d2410309dd525408e016b80e3a3cc8e08e44b45947ac64f878b25029463c136d0eee589626cf4e7f3c136d163bbce31c044a763244b7c085002ef7f50f523037240b116c57152cd3823d582a4636192ef7f5d11d2b0f8265e1daaa4fe8567db2641a8f701280023d20502291b038070ee5346e24d6371a0164641ec81980439764a09607e7e646f8501227e8c18243a037e8bd4201c350fcc1df29e0f4100d504f143580258cef11fc4c140c340e0400ad7517f6d02cc009b41a7481891aeebf810b0118076c0878944d063a0f8e3c505ece0c3cd08398762e240f3e0200251c67333a3d037d0233020f1d61594941d8346b28fae0b7dbca96a3059e1666');
INSERT INTO public.bodies VALUES ('\x7c64e07b081201ba623806b65442100589c40ca99509b3bace13303a568915f5', 1, '\x28b52ffd4400bc022d1100f2ad7421406f53d0ef4112513b13692a85d897bd2ed833dcf5511e29cd4fb5d3deaab8e64c0bfbaa3a12a59178cc318b346276e6f973665db7e343b5f15be453b8f1c566281a78bac7e7865ed857d59134860ebf39e685b7be5aeff9a1baae71a491550eaec825678b1c6419fcc135c3abb55a84f8a1ca3872c9576b5de77791417c766e9b7f6ea18fd73270e32d52e5b5f04137279179ad333ea73c37f4a2cfae206ebb4e096c9eb1a8b16aa2c7aaeb063996cc74f5597023a5366f3eab6635fd54b7758b632bf106cdd4edaac9638c238cd31f8d2ec60dfd3d47bda9cce1443f9a63be5a3bd06de139bc988aadbdd9494c89ccf1f9095ba233625ecdbce64ac20d5fadae231b25a79afd8cb7458f23ad5820658112a5b16887ba3d61b35a659cea758b2fb3ef41962974e69467817408d26d6ea7fc3d4741dc92457be65d7063fd0ae2ab75ca734a85d6c2c757ebfc217bc6df737cb56eb7d0c7ce43ea2b89055216029528044a5912ef5100168bcb44592e510e16c61b8c561bc8439ab494f73cdab4278c12168693a8da99daa43d61e478b98591300a1c67caa72c16970ac0f2b5b889f25065529e82d7c2065f49f8c208070b130c117640807858be1657591879468193b7bc9e55cab29e553e14d9465380121b0037c5b44b82afdb9bc7d36688bfa30f7604b5dd55142e310cdc417adc9dcb62e4a225423b43de38c3f1f3e349ade8831d84d0c6178415881886074fb3294506b40cbf736602a53ae6b9dd573615057a360b81');
INSERT INTO public.bodies VALUES ('\xecb58ac042dc13c28c3007592af7cb97497b21bfcdad4c49735b477abbc3202b', 1, '\x28b52ffd440060023d0f00a26b691e500bd400e0b41cb7484b9e645b36ad1563c0c3f4db353a7fd844c81140a90783300e89a6b3aae99c37bd48c91039524b7bc60e6f5ff9a569cbf1db90e187ce6bfe50e2d7ad5df54334d78b3ebe867de74f3154781f73ec8e71af9407dc2c5eed49195e53afdfcd26ec6ca790ab21d75d7ccc4f117e7056a9c5abbbf4c57687ce99eda5f03a3fec2fbadaed1ff6d3be31c9737ed8ef3bf8e110de7435ec1feff2c5d76dcb17ec07f9683779818258e29b1ca929377d3dec177cd8fbc3fef691de4f37d154789d170a92bddecdf6ba9df72a4da5db72d83f25b9157e3885502e9a4f34fb6ef9c24ee7c57296bf4e5ff39dd7ed8639523befaa74c486b7ebbeef705ded1472fb630707631c0cc23874fe56369cf8a374af543a4f34db2e71a4f6e24176fc5efdca33cbc80ffbc56a3df4cea7fc804ad3c4d2609f9b7d8e9dced5299f727bafeb23b517ca9d733b6f3aba64f46b30fcba063b5c3fecab6c6dde690c3fb0dd0ffbcb72baa671f2c3fed25bbb8a310e013c04d0380c612888191c01880082748c3703612035fc9378a289eb18173ed09a9c709cea6ce3504be38f791a59046004150048c440ef25f22344e49a45082dd8702c5bbac3c6403352a168cbe6da88cdd58e1836e2a762b848adf15235012ead3742a485e6209ec683aa84610c6a0f86321a2a');
INSERT INTO public.bodies VALUES ('\x8cf55da681b1e3a793c86b1fec74f74fef6876fae794f2cedad81bc980280555', 2, '\x28b52ffd644b03151300b2748120604b54c0c0d8123124691113d9e42541745dd12242b486a3995628b2074090e609fbaa2e07b2609036ccce70ee9c59d7edd8a82a7e83fc072fbed8fc40024fe724ecabba1c4c62a4991899e962c5b29c529cf216f573573e37744b3ce7cc7beac18b4527fa0995db9beaf295c466c59e1d42bde837a71aa68d8bced1b16d0b2a304895f3bcac534eccaf1752c699dd97e23cc5a98dfdf193c18b48d752e5f52f6eec7e15f9d16d0dd3c8576b4d5eaaebabf5a25ec5e0235fadf70a5e5c61ba384fadcfd47163df3dc78eda86624eaa8c0d1ae51856c6292f19b4ceabb5825dadfa6aadeb94f75399c486696445a3e0362fa4db7c66ea85b7169f73b57e836c1bbcf84a099d443389fb3b6e6a31b2a245caacd13ad18b4e5de871ca33535d8b133be573aaf757cd795f8acf8d53481e24790e64b1e8378418c38d95eab5303293b87786539e158d74675e4d37f4a34cf1d55ad1369fbce8054db0f092e1406acd206d582d465e4ff6c6e76d5fa73c2b9a3ff299e9e27464c98738e57688bb6abe5a2fdc84bc780f5eb0bbafd68eb2c589c7185fad5bbea9ae074906d4810c2824493c070148202e0f24b90339481257105a4d20ffe8d1529ee3a8d29e104248127bb42784182797248e44c172a67c48027189001c48a3ca4879095e0b177ce5e008a73ce506c34ca26a67ca21f95a5c2449e413054cdef2725621c97256f94f63154d01481f0005d8282d0c16b8980652f0653243211103bd97c88f10916b1621b460c3b16ce90e1b03cd4885a22d9b6b2336573b62d8889f8ae122b5c64bd504b8b4de0891169a83788c6df63c9b336b4a3b0703e13cf750d40e0d1c54145bd0a4be');
INSERT INTO public.bodies VALUES ('\x9886aa624d49e40e03686de777d3af420ddf16f5c34e76736dfe6d2abb8809ee', 1, '\x28b52ffd644e031d1300f2b48120604b54283692440c49daac896cf29220baae6811215ac3d14c2b14d90320487309fbaa2e07b2608f466667346fceaceb766ca82a7e7bfc072fbed8ec3c024fd724ecabba1c4c22a4990899e9e228dd9915cb724a71ca5bd4ce5df9dcd02df19a33efa9072f169de827546e6faacb57129b157b7608f5a2df38d5601a1d74868e6d5b50a17d9fc4c6d1e6a175627ebd8f32ceecbe14e7294e6dec8e9f0c5e40ba962aaf7f7163f72bc88e6e6b30857cb5d6e4a5babe5a2fea550c1ef2d57aafe0c515a68bf3d4fa4c1b37f6dd6bdca88d147352656cd0508e61659cf2923debbc5a2bd8d5aaafd6ba4e793f95496c3085ac6828b8cdfbe8369f997ae1adc5d75caddf40b60d5e7ca5844da299c4fd1b3745839459a175a2179dba8fe39467a6ba162776cae754efaf9af3be149fd39d390d898324ce812c16fd860f63385aa95e0b2133897b6738e55911a53bf36abaa11d658aafd68ab6f9e4452f6802b5ff9a3d1a592d425e4ff686cfdbbe4e7956b4e892f36ba68bd391251fe294db21eeaaf96abd70f3f1e23d78c1eebe5a37ca16271e637cb56ef9a6ba1c2419500732a09024f11a042081b83c90e40ee420495cc1673581bca3474b794da34a7bc2072149ecd19ef0619c5c92381205cb99f22109c4250270200d5546ca4bf05ab8e02b074738e529470c3389aa9d2987e46b719124914f143079cbab598524ab59e53bd12a9a02901f0005d8282d0c76b8983652f0d564863b30919f2122572e42e8c18673d9d22136469b9105455b20d70637a13b0ed9c89c8a9133b50649d558b8b4b7bcac6cb0eaa13988c7d866cfb339b3a6b4733010ce730f45edd0c041450167f8b7ce');
INSERT INTO public.bodies VALUES ('\x7d82c66feeeb388835e30a8e19e9b8c81421a1944b17989a3823a328c84e3785', 1, '\x28b52ffd44005f01c50b00d221561f5069db00444872c172111e6577525f497e892bfe9a284c89d4628e99199c01c68230074cdbac8a16bf2f2891ab22867b30fb7c6fdac82960c3ec23af43f0b8818f3aa6b093fb49976fc719d3365ff516fc5e7b0582123fa4b236e19bea2d5e47756764bee56a6d72b5475489602cc65810e6c0275d2a64ab37ecf6dbb17b62abc7199d5de5c9c10fc7ea63f64fda86c73b41eabc799d9f746705af3c2a4a7643a7824e35bf79177a57bde4ac98142a8e89905778746d7253b6ca47b55a012d8ed9576b13c6628c05610e8d985cad6d4ff6272196d89eb76347ed46fafb496b9572cc7eda1fab8f07b1df11395d7ed2dda0d025f27bdaa74b7e3fe99aaff6065c4054c7db396cfe3d1bb1b73bbf23efa6c10f9d0a42f6763c492e912f56254fe894726e75cb176308a42190c6388451205760042002081254f933066aa346182521b629a1840f74422a61a0366a63e8a2f3b8b446f6009809005a1b83f46665bb360c361b986a59394246459e1992e6568319ea0cecb06f54');
INSERT INTO public.bodies VALUES ('\x6596e26a99704e43af4f8c11bd4ed3f65709839420875c00c2a9fbfb6d683ba2', 1, '\x28b52ffd44006e0255100002ad7321400ddb0070a7913245677698b62db7a5a65746da174a3e2390bf06f3ebd2bd0522c965ef2a076a2843b7204c32e9be7d4e16b19b3cf93d21dec866fce609a442e678664f2e7b5739080c0e0608def895386c78c175afd2ad73ac21759b5b63ccf10d5bc95b634eaecad567fcd33ac1897c72f5931f26899cc1caa1e3b215bc525c7f9073ea36bf3564f8fdf611097378632d6f35ffb4868fdfd3e13999b1b97babdced33dd7a480d4acd811aac14974b67db19bbfd071dbc3adb903353bbcb15863790d7cfd557ba4f226f8539f5e6a7ae14cf11fcd6b3b1e59cd16b61e89adfbc4cc3b786cab9a5ba8c78ae877597aabd5dfc34671b3fddeb09c63c57dfbd75480d4acd811a9da9dcbd7daeec9532479d557fd079b66ed68e57fad62dcfd5d73df2faa998737c26d89a2bc5331cc3951caf7b45e578a5d87cb7672445a643fe28cce6e35733e70faae3937757c21bbd1696ce1fe48a822b39b34eb93274cbb91d366f50225807225828294306012409d403253c50425a64c25e6301cd660f568a0cb309a7624f212d16658bd3ad3e38157bcb13a6c5b14050d2ad234a12a808e04011bb88525c786bace1b91e5ef14599b3aa0c22656bd6282d3417088b627b637aa1d4985ecfe6e96455000a13002c59445927e62e11987174e42323576bc395deac6cd786c16603532d2b47c8a8c83343d26c63f5369b336b28d507cfed14b56d81061505d7e307e2');
INSERT INTO public.bodies VALUES ('\xad3704ac2ba4345f36c6b0fb8ff4316262dc1bca0aea63b8100a903d0a8aea10', 1, '\x28b52ffd4400eb02cd120062f98e22304ddc00b8da02e50a52120142ecd072d0e8513c1c7dd4072b68535cf41706590803e9653bc720c9f11e17fda5d2b2e5bbeb732ac3b9e5c9cf13e247b6f29d472015b6e3599f5eb6734c9256b121497290e48870ca5f32868dbfc8c6874ef2f1abe7661d4be5cdea73f81d91fbe798abcc861fcd4f9937a762eeb9fa8c693b470831bc5afce26146cfd5578b572c9579aefe6a85beaa7c2d9867a9a0427292e420c9f11ec798e7ea37abede17a3f6eb5425f4ba372c6b0f1f1f99ee58c29f49712998f397ef51ca17ae65b0e3f98692313fa73ccd7d2085d2d7ed17ac6b2f1179053583e57dff59de7ab6f0fff1e177df1c3f063f5baf6b5607e5579f4b29177bd7a86730ac94992832407ef7bfa2f576342cfd57fd9c8cd059d1b13e23fe718f3ec7ccbbae578b5f8c5a2cdc89cabc5336341fe6a1ef7561fcab53c175df8c18d8cbfeecf39c63c579f61dc5bae7eb2e2bb5a3c2b65efd5687fb542e755e50c3bdb931f92932407490e95fdb0f98ceb8a3daebd71f57931db57b787d0d5e2171ca1faea6a85de1e4287dc6bbeb8bc59dd6ce495b6671dbfee2a1953e6abcaf10451cbcd373f659eabcf7aa7e1c10f950c93af16cf9c5bbe889e3aeb5bbfb9a0f3c38cfe1c737632195fc587909c240d2c241958495ac59600a4062e9224441283a4c8451fc6029b8e43582db6e6164ea50f425234ab8bf3ad4638953ecd132605a22860f2ad63921ab8090092309c53d462c219d385e772f8c457f1356f569feb8694acb593a4d85414348becacf54a126bbd9e4ed48b5301490800135b0c102eb232272f23ef9cae40a98e796ea7a86d1336a82823db7585');
INSERT INTO public.bodies VALUES ('\xbb69896a4014cd1c3ce2b4080c37e1294566443b359f0e3f7312a0169c90d53e', 1, '\x28b52ffd44009d01950c00d2275f1d7049d30004adb5486e5b164e26915c8af0a0aee0920b6ca811aa40b109850232be9659877fb0ae2d8471a228cd78a2b8087e2b987e11726366f0a2d94ca2dbf533f19c974a59375a3f6cd972bbbed1ba49bbc6744523cda80183a158052572bb7ea278b6eeada06b4cbfa3cb78661d7edd56399e89e96b0b668bbcae785ecadc6cefe0052726ccd21721bfa32bdd68fdd0f84c3bfc434246daedfaa88f50aef8b3f555d0f263a5e0c5b5a2f33bcaae687c594bd8512b3e01a10183a1605da5bf765d966ed75f4b589725fe2294c8ad6d0f45c7eb46eb87039b2b11375ae784a3f8972868af9fec8edb81042fb82bf98abe082572bb3e82a01fbbbe31d6de689d0de6fb12ec5f633a2b1acf6a3b374630180a63bdd57caebb49059d775d9fb5ecfcfa6ca51bad1f782973c56b4c3f5be9096d72ade389a25ac26ef028f7baa21bcb44e48ac6eb00cb31b5372f22b7eb331e712ae085b12ce31bad2742c70fcb9a33bef16a97ce5bb67c11724698255cb156c06050ac4d9e282e6a830500bd4c767c20a3806f8e4d920d342965585353fec86a');
INSERT INTO public.bodies VALUES ('\x46c516c893d92e9e6a8c2f02565d77e85555408b705439efc9d9c36c2f5b3cf4', 1, '\x28b52ffd6411037d1300327a9122300ddc00b835c6143012f2471631b41c242a512cb597544397b6ebd0cf97020b050389b39d6390e4e0c745e7545ab6e4bbfe4b6d38b73cdff38cf891adefce23900adbf14f9f38db390649a54f737edc9b63e62a7b959d6c484e921c2439269c724ec6b0bd33b291d1c977fcea5fb38ea5f266959df79ec83d3be62ad3e147bf54cc3d579f316d7f11420c19337aaebe5abc62a9cc73f5572bf455e56bc13c4b051592932407490e7e1c639eabdfac36c6f57edc6a85be9646e58c617bc7273fcb1953e89c1499cc1cbffa17a17a26af871f2f59672a67c77c2d8dd0d5e219ad672cdb3b03720acbe7eabbbef37cf58df1fcb8e8eb3d0c3f5e23133a94cc234e89fcaaf2885322ef7af50de71492932407498eb7fcf439576342cfd5e794c8cd05fd3526f4cece31e6d9c9cbbae578b578c6a2fd9039578b7f8d05df57f3385e7d28d7f25c74e1c76b64efebcece31e6b9fa0ce3de72f5f329f2d5e29f52f65e8df6572bf4b7aa9c61677b3e88e424c94192436533f6fbc375c51ed7deb8fa6f31db573746e86af18c17a1faea6a85de18a1438e9b2f2e6f563725f24adbb38e5f77958c29f355e57882a8e5e6fbb132cfd57f7aa7e1c10f95cfb1e56af1ccb9e58c88d59fbef59b0bfa63cce8ec983f27b3f1556484e424696021c9c04ad22ab6042049e02249422431488b5cf4614f60d371c8538badb9e5a5d207212d9ad5f59257232f953ecd13a605b2286092d7314912b8090092349c53d462c219d385e77a78c557919b37abecda21256bed242d361705cd223b6bbd92c45aafa713f5e25440120c00735d0c50b198a64ef0656a2b1f2364884e8077485e46de395d81521df3dc4e51db266c50515146782d');
INSERT INTO public.bodies VALUES ('\x68e93cbb4f9bfd4559de066ab0587e4b6a65b7d2d5ab1ea1e5659fb09560469e', 1, '\x28b52ffd4400c702651100c2f17a1f600b5428df4f1229246974896ce24206fc616227678f2a264f897da8f8755408fbaa2ec6a1608f46664f9a3767d6753b3ea82a7e7b7c072bbed8ec3c034fd7f8dcd008fbaa2e06fbeec35c2977e63db57eaa13523f1a7941b3a774cb77893d7b0c4e75fb42176326911d58f1842dd1edca78d18b3acaf3992e4f9c9ef28d9f58d7ed94935d62764897afd68b7a5165be5a26712ddce6867ec47cb5168816bb3bd16f4e71f4c52ef15583154d39c79863e758a175a21f7ee820efa9867f317b34f2a24e8950429a1c1de4af5d5c3ea77c34d5c9b37e42c8e72bb71c86a7149f539db7f89cf2b699a9050ef1b3c451ba6ff3592d428e2ef9fca6aa10ac58c5e021478997e594d2969d632611d24c74409c03718c43b1e8377c58e268a57a2d84cc24ee3d71cab34094eeccabe986769429be5a0bb4cd272f7a41172cbc4c9a47add9a391d522e4f5647ff079dbd729cf020f3fe433d3c5e9c892bf38e5f6c55d355fad176e3e5e3c072bd8dd57eb46d9e2c4638cafd62ddf54971b10e74008947110a80349bce600401697c6819c712020892bf8ac369077d46829af6954694ff82420092651b533b5467bc287317248c248182c67ca77208bcb03c0381e549394a7e0b570c1570d8ef0b63398bced0b760ac8d7e21e48229f3060f29657b3ea4056b3ca77a25534051c011400c34b0cf0a798f649f005d85156b6f1e1e866a3b2e1049c8db8b7c35867e5edd91c9aaf0d117a342ed9200e98e96cceaca1541f3cb753d4b64a1b54147bb95bc1');
INSERT INTO public.bodies VALUES ('\x206c91c01be398ecbe8ed9a5d12095eaf33999d14a11952dde39dcdb776c7f6a', 1, '\x28b52ffd44004a02950f00426b6e20400bdc005867b389da4907af208696398855bba33d5f0d8cafc3fa9a737a5e0d8861ef2ac6b150756c411864907dfb8caa613739723b327c81adf84d13c074ccefac8e18f6ae62a06ef35a8af9bd51997c2de5e026cc3edf9fd5c93de083d9476e9720720527760ec356ee492fff2067d46dfe5ac7f0bbed1b12a5f0452e6d15ffac758ddb91dd1999af396bab9ced11592ea0e6408d712c38e9254367d715bbfde79cbb3abb90b34abbcb15842f90d6c7ec27dd0791b7a2587a734b4f7ae7066e795c2a9d2b3a1775acf9cdcbacfb5aa79c172ac386632ee419a6d536f959ce2e3eb2d60f8a39669fb55540cd811ae35834a272d6f6b9b24faa1c7536fd39e7b8bad5fa3d695bb61cb3af7ba4f53129e7774c6e354f7a57307599fcae7b3de5f7a4d77cb65720042243fea4c3e6dfb395f3e7d2efc8bb59f045e7a2d0f9835c512e9333cb94ab3ab69c9b5df3e64003691c03792055c71c00c8e1d438d01947014a60a2da6201c5660d4e7a0cb3096352cd00251655c9c8b20dc6a4da7274286124081464f93b90c3e901601c0dbb48d23bf85a2ae1980b8ff8a2ca5955c58070b5ea03251413048bdefa623a0fb498ce63f374b229e00812000c58443926e69e10cc8e6c5cad0d577ab3b25d1b069b0d4cb5ac1c21a322cf0c49b38dd5db6cceaca1541f3cb753d4b6051a5414a66d4185');
INSERT INTO public.bodies VALUES ('\xb1a5ba7ed86360efe1f919df677e2493ef636c31db5c1ad585f230f1ba0fefb2', 1, '\x28b52ffd04000902003c21646f63747970652068746d6c3e3c7469746c653e47616c6c6572793c2f7469746c653e3c696d67207372633d22776865656c2e706e672220616c743d22223e2509f117');
INSERT INTO public.bodies VALUES ('\x1121188f93c7628a0403b8142fbfbc94d123da8976df88d345770dffaa3c9dcd', 1, '\x28b52ffd4400c10235110002ee7422406d9b008047464994cd24485388fdb6f1379c3925c1bf6d319135b141b72a863b17887d551b89c2483cd6983d1a31fbe2dc39b3aedbd1a1caf8edf125ccf862f3e319783ac7e78646ecabda481ac386cf1cf3c25b5fadf7ec505dc7f8d1c8aa0657e492b3450eb20ceee09ae1d55a2d42ec505d1cb9e4abb5aef3bbc8203e3bb7cd3ba750c76b1998f1f6a8f25ae8a05b93c8bcd6179f539e1b7ad1675710b75da70436cfd8c358318f63d575831c4b66baea2c98915299379f15b39a7eaadb3ac5b185388366ea76c5e4b1c591c5e90e46d7e286fe5ea3de54d670a21dcc315fad1be8b6f01a5e4cc5d6dedc24a644d6f8fc842dd1f930af661ea320ccf0d5ea3ab24f72aad9bf78dbe3f8d109f450d02351188b6ea8db1336abd5c5a95ea7f832fb1e64993ece9cf22c90fe78e836b753fe5ea3206ec99e3df32e98b17e05f1d53ae539a53ed642c757ebfc21fbc5df6b7cb56ea750c77ed3c5f80a023d1444a01285402928f11c0500515c260aba4439408b33f8ac36907f68d2529ee328d39ef049408b2651b533b5497bc2a7313ab44816058d33e55310c5a50280be1637511caa4bca53f05ad8e02b085718e1602182e1c1080f0e0c07e86b7115b4c82f0a9abce5e5ac52d07256f98fc8329a02941b003bc5b44d82afdd9b07d466a8bfa3117684b53555182e3114dc4182dc9dcb6264a325423c43de38c311f4e34d6d13851dc4d0f2178415881886074fb3414566b9ccb9736602a53ae6b91d5836150508247079');
INSERT INTO public.changes VALUES (1, 1, 0, 0);
INSERT INTO public.changes VALUES (2, 3, 0, 0);
INSERT INTO public.changes VALUES (3, 2, 0, 0);
INSERT INTO public.changes VALUES (4, 4, 0, 0);
INSERT INTO public.changes VALUES (5, 5, 0, 0);
INSERT INTO public.changes VALUES (6, 6, 0, 0);
INSERT INTO public.changes VALUES (7, 8, 0, 0);
INSERT INTO public.changes VALUES (8, 9, 0, 0);
INSERT INTO public.changes VALUES (9, 10, 0, 0);
INSERT INTO public.changes VALUES (10, 11, 0, 0);
INSERT INTO public.changes VALUES (11, 12, 0, 0);
INSERT INTO public.changes VALUES (12, 13, 0, 0);
INSERT INTO public.changes VALUES (13, 7, 0, 0);
INSERT INTO public.changes VALUES (14, 14, 0, 0);
INSERT INTO public.changes VALUES (15, 7, 0, 8);
INSERT INTO public.changes VALUES (16, 9, 0, 8);
INSERT INTO public.changes VALUES (17, 8, 7818041310106170357, 0);
INSERT INTO public.hosts VALUES (1211294690447911387, '127.0.0.1:40795', false, 0, 1798501704899, 0, '', '{"good":"http://127.0.0.1:40795/","steer":{"patterns":{"/**":{"run":1},"/archive/**":{"run":1,"originals":[1441391691]},"/archive/threshing":{"run":1,"originals":[1441391691]},"/gallery":{"run":1},"/guides/**":{"run":2,"originals":[902606750,714572249]},"/guides/storing.txt":{"run":1,"originals":[902606750]},"/guides/threshing?print=*":{"run":1,"originals":[1441391691]},"/guides/winnowing":{"run":1,"originals":[714572249]},"/mirror/guides/**":{"run":2,"originals":[1441391691,714572249]},"/mirror/guides/threshing":{"run":1,"originals":[1441391691]},"/mirror/guides/winnowing":{"run":1,"originals":[714572249]},"/news/keeping-grain":{"run":1,"originals":[902606750]}},"params":{"print":{"same":1,"values":[2409165144],"originals":[1441391691]}}},"pages":17,"robots":17370385650767790673}');
INSERT INTO public.links VALUES (1, '\x28b52ffd44007701f50800828f32241091dbe3752269ca7a91eecbec0100003c07418fbabf09bfbf863e02149c6a07163c4d013bb0fec1bd5cd6c787a6733ded835957cd61ee09686eb301d9b9d502345781e373d146099a041fb9357330e44abc176c4ef3a698311b33ec11cdd7f847f21aff0034a441f386ef638166e39090e69d79ee9dd90867b414c105d1dc097c10f6a49abb4099786f48514c342b1a8eba72d171a6de46e66b9a5e84a019997565e168de526428fd46665db5034dcc7b18ccd745b311121508c24279a0077a2a0f945d0bf52f696620002fbb66660b785ecd0e5c8a62c992cec7ab944b25cd047300a006f44d6fe8ec3193978f24ba383bcfc2008aa20a000b8016e064e6d468802241e6db80cdc4a607239e352e6a3e3d41d4151a0bb36906908c4e24');
INSERT INTO public.links VALUES (2, '\x28b52ffd0400e90200000017687474703a2f2f3132372e302e302e313a34303739352f0848616e64626f6f6b0017106775696465732f746872657368696e6706477569646573001714636f6d6d616e64732f6f70656e2d736c7569636508436f6d6d616e64732a16aca5');
INSERT INTO public.links VALUES (3, '\x28b52ffd0400e90200000017687474703a2f2f3132372e302e302e313a34303739352f0848616e64626f6f6b0017106775696465732f746872657368696e6706477569646573001714636f6d6d616e64732f6f70656e2d736c7569636508436f6d6d616e64732a16aca5');
INSERT INTO public.links VALUES (4, '\x28b52ffd0400f90000000017687474703a2f2f3132372e302e302e313a34303739352f044261636bfacfe652');
INSERT INTO public.links VALUES (5, '\x28b52ffd0400e90200000017687474703a2f2f3132372e302e302e313a34303739352f0848616e64626f6f6b0017106775696465732f746872657368696e6706477569646573001714636f6d6d616e64732f6f70656e2d736c7569636508436f6d6d616e64732a16aca5');
INSERT INTO public.links VALUES (6, '\x28b52ffd0400e90200000017687474703a2f2f3132372e302e302e313a34303739352f0848616e64626f6f6b0017106775696465732f746872657368696e6706477569646573001714636f6d6d616e64732f6f70656e2d736c7569636508436f6d6d616e64732a16aca5');
INSERT INTO public.links VALUES (7, '\x28b52ffd0400f90000000017687474703a2f2f3132372e302e302e313a34303739352f044261636bfacfe652');
INSERT INTO public.links VALUES (8, '\x28b52ffd0400e90200000017687474703a2f2f3132372e302e302e313a34303739352f0848616e64626f6f6b0017106775696465732f746872657368696e6706477569646573001714636f6d6d616e64732f6f70656e2d736c7569636508436f6d6d616e64732a16aca5');
INSERT INTO public.links VALUES (9, '\x28b52ffd0400e90200000017687474703a2f2f3132372e302e302e313a34303739352f0848616e64626f6f6b0017106775696465732f746872657368696e6706477569646573001714636f6d6d616e64732f6f70656e2d736c7569636508436f6d6d616e64732a16aca5');
INSERT INTO public.links VALUES (10, '\x28b52ffd2000010000');
INSERT INTO public.links VALUES (11, '\x28b52ffd0400e90200000017687474703a2f2f3132372e302e302e313a34303739352f0848616e64626f6f6b0017106775696465732f746872657368696e6706477569646573001714636f6d6d616e64732f6f70656e2d736c7569636508436f6d6d616e64732a16aca5');
INSERT INTO public.links VALUES (12, '\x28b52ffd0400e90200000017687474703a2f2f3132372e302e302e313a34303739352f0848616e64626f6f6b0017106775696465732f746872657368696e6706477569646573001714636f6d6d616e64732f6f70656e2d736c7569636508436f6d6d616e64732a16aca5');
INSERT INTO public.links VALUES (13, '\x28b52ffd0400e90200000017687474703a2f2f3132372e302e302e313a34303739352f0848616e64626f6f6b0017106775696465732f746872657368696e6706477569646573001714636f6d6d616e64732f6f70656e2d736c7569636508436f6d6d616e64732a16aca5');
INSERT INTO public.links VALUES (14, '\x28b52ffd2000010000');
INSERT INTO public.links VALUES (15, '\x28b52ffd0400e90200000017687474703a2f2f3132372e302e302e313a34303739352f0848616e64626f6f6b0017106775696465732f746872657368696e6706477569646573001714636f6d6d616e64732f6f70656e2d736c7569636508436f6d6d616e64732a16aca5');
INSERT INTO public.meta VALUES ('id', 'AGZ3GI7ZEIJTLSVBJWUXDMDCZ2');
INSERT INTO public.meta VALUES ('schema', '2');
INSERT INTO public.meta VALUES ('extractor', '3');
INSERT INTO public.meta VALUES ('fingerprint recipe', '3');
INSERT INTO public.meta VALUES ('settings', '{"dedup.keep":[],"dedup.max_fuzzy_hamming":0,"dedup.method":"verified","dedup.min_jaccard":0,"dedup.prefer":[],"dedup.shingle":"2 words","dedup.threshold":0.85,"dedup.titles":true,"extract.content":"","extract.remove":"","extract.sites":[],"text.language":"english","text.stemmer":"","text.stop_words":null,"text.synonyms":[]} ');
INSERT INTO public.meta VALUES ('last.root', '1');
INSERT INTO public.meta VALUES ('exclude.clean', '[]');
INSERT INTO public.meta VALUES ('rule.1', '[] [] -1 [] true true 10 1 0');
INSERT INTO public.meta VALUES ('rule.2', 'true');
INSERT INTO public.meta VALUES ('rule.3', 'true');
INSERT INTO public.meta VALUES ('rule.4', 'true true true');
INSERT INTO public.meta VALUES ('rule.5', '1000000');
INSERT INTO public.meta VALUES ('rule.6', '33554432');
INSERT INTO public.meta VALUES ('rule.7', '[] 1');
INSERT INTO public.meta VALUES ('last.worker', '1');
INSERT INTO public.meta VALUES ('last.url', '18');
INSERT INTO public.meta VALUES ('count.empty', '1');
INSERT INTO public.meta VALUES ('count.failed', '1');
INSERT INTO public.meta VALUES ('count.queued', '0');
INSERT INTO public.meta VALUES ('count.redirect', '1');
INSERT INTO public.meta VALUES ('count.skipped', '1');
INSERT INTO public.meta VALUES ('last.page', '15');
INSERT INTO public.meta VALUES ('count.duplicate', '7');
INSERT INTO public.meta VALUES ('count.kept', '7');
INSERT INTO public.meta VALUES ('edition', '18');
INSERT INTO public.meta VALUES ('last.change', '17');
INSERT INTO public.meta VALUES ('settled', '15');
INSERT INTO public.meta VALUES ('ending', 'finished');
INSERT INTO public.meta VALUES ('pulse', '1798501704945');
INSERT INTO public.pages VALUES (1, 1, '\x1d28594bbb6a5e974e38e65a7789b7376e768f83162ca73313883ffb8b3901c3', 'html', 'text/html; charset=utf-8', false, 'Welcome | The Mill Handbook', '', 73, '\x28a63ec273910e93e7dcf6f4db52259b', '\x210532d528bd6657b62c5feabf991c374ca06650b7b29ec66b01ceaf6ce647b6c03fe7ee0afbbf46f6670cba03c3e69125ac6d7c447f11755e16914b26cabaa5287ca28655b4b703', false, 0, '', '', '', false, 0, 0, 0, 3, 3, 'en', false, 1211294690447911387, 335544320, '', false, false, 4571516153762123351, -8958723976319055510, 0, 0);
INSERT INTO public.pages VALUES (2, 3, '\x7c64e07b081201ba623806b65442100589c40ca99509b3bace13303a568915f5', 'html', 'text/html; charset=utf-8', false, 'OPEN SLUICE | The Mill Handbook', '', 122, '\xce2fcf3ebed57ab36460f347eb71c3b8', '\x561db118667f007eba73087d3feabe10df217197c81c89df52a568c4728f8b2d116edd2f3ca91049dc393252058d1442094f6645beca83dcfa8ee9a9a09879221e47a2e997eae5f4', false, 0, '', '', '', false, 0, 0, 0, 3, 3, 'en', false, 1211294690447911387, 1610612736, '', false, false, -128293810150246817, 419997528997845059, 0, 0);
INSERT INTO public.pages VALUES (4, 4, '\xecb58ac042dc13c28c3007592af7cb97497b21bfcdad4c49735b477abbc3202b', 'html', 'text/html; charset=utf-8', false, 'Print: Threshing by hand', '', 151, '\xc7bfcfc2124f35f20c72206c60c3e4eb', '\x774f208df20a209d7359888f0ba83da9f6db3b68183e1991f6588b34d3a55dc454146c2a777570440147f1851f549a915d38ccc4193572c73a9757b4af69e8e5ce06bcd3581662de', true, 3, 'http://127.0.0.1:40795/guides/threshing', 'exact', '', false, 1, 1, 0, 3, 3, '', false, 1211294690447911387, 1879048192, '', false, false, 535036834426954705, 8993101208195049389, 2, -2941004127381733739);
INSERT INTO public.pages VALUES (5, 5, '\x8cf55da681b1e3a793c86b1fec74f74fef6876fae794f2cedad81bc980280555', 'html', 'text/html; charset=utf-8', false, 'Threshing by hand | The Mill Handbook', '', 151, '\xa6085ed8ef583e663059a55717f857f2', '\x774f208df20a209d7359888f0ba83da9f6db3b68183e1991f6588b34d3a55dc454146c2a777570440147f1851f549a915d38ccc4193572c73a9757b4af69e8e5ce06bcd3581662de', true, 3, 'http://127.0.0.1:40795/guides/threshing', 'exact', '', false, 1, 1, 0, 3, 3, 'en', false, 1211294690447911387, 939524096, '', false, false, 535036834426954705, 4549083391212095386, 2, -2941004127381733739);
INSERT INTO public.pages VALUES (6, 6, '\x9886aa624d49e40e03686de777d3af420ddf16f5c34e76736dfe6d2abb8809ee', 'html', 'text/html; charset=utf-8', false, 'Threshing by hand | The Mill Handbook', '', 150, '\x665f9dffb39c980c96545e57b5796442', '\x294fce8d8f0a829d7359128f0ba83da9f6db3b686a3e9691f6580a1ed3d35dc454146c2adc2a70440147f1851f549a915d38ccc4193572c73a9757b4af574fe5ce06bcd35d0b62de', true, 3, 'http://127.0.0.1:40795/guides/threshing', 'verified', '', false, 0.9568106312292359, 0.8046875, 0.07692307692307693, 3, 3, 'en', false, 1211294690447911387, 1610612736, '', false, false, 7152311642924856858, 4549083391212095386, 2, -2941004127381733739);
INSERT INTO public.pages VALUES (9, 10, '\xad3704ac2ba4345f36c6b0fb8ff4316262dc1bca0aea63b8100a903d0a8aea10', 'html', 'text/html; charset=utf-8', false, 'Storing grain | The Mill Handbook', '', 125, '\x925c19065216d17f9643189e8cdf7446', '\x7f83004496453f477394af46b1a4b39de6f2bec35261b07373842f4b00c74d59db72be716c07cf681a3921783af5db74d69e9e6a649d6f64ce06c86ede01eaee1aa2d1dd5b02c280', false, 0, '', '', '', false, 0, 0, 0, 3, 3, 'en', false, 1211294690447911387, 83886080, '', false, false, 1171459366935290031, 7948619232397906941, 0, 0);
INSERT INTO public.pages VALUES (10, 11, '\xbb69896a4014cd1c3ce2b4080c37e1294566443b359f0e3f7312a0169c90d53e', 'text', 'text/plain; charset=utf-8', false, '', '', 125, '\xffd298e80e9093b543f8df6ba37ea0c3', '\x7f83004496453f477394af46b1a4b39de6f2bec35261b07373842f4b00c74d59db72be716c07cf681a3921783af5db74d69e9e6a649d6f64ce06c86ede01eaee1aa2d1dd5b02c280', true, 9, 'http://127.0.0.1:40795/guides/storing', 'exact', '', false, 1, 1, 0, 3, 3, '', false, 1211294690447911387, 671088640, '', false, false, 1171459366935290031, -6444211347564110992, 10, 3673450842886451207);
INSERT INTO public.pages VALUES (11, 12, '\x46c516c893d92e9e6a8c2f02565d77e85555408b705439efc9d9c36c2f5b3cf4', 'html', 'text/html; charset=utf-8', false, 'Storing grain | The Mill Handbook', '', 130, '\xae24b2f41ecf0e09fcb7e69669bdb930', '\x7f83004496453f477394af465ba4b39de6f2beaa5261b06473842f4b00c74d59db21be716c07cf68eb39cb783af5db74d69e9ecb949d6f64ce06c56bde01dc321aa2d1dd1402c280', true, 9, 'http://127.0.0.1:40795/guides/storing', 'verified', '', false, 0.9490196078431372, 0.796875, 0.07288384793110692, 3, 3, 'en', false, 1211294690447911387, 1342177280, '', false, false, -6434908358275356915, 7948619232397906941, 10, 3673450842886451207);
INSERT INTO public.pages VALUES (12, 13, '\x68e93cbb4f9bfd4559de066ab0587e4b6a65b7d2d5ab1ea1e5659fb09560469e', 'html', 'text/html; charset=utf-8', false, 'Harvest digest | The Mill Handbook', '', 124, '\x745001ba2840cbfd472d651a95ed7b6a', '\x596e5d0e9f870d495fc7a59b0beba5fcf6684fbe181b197294a44e6e1021ce7537b019e06b52706e39ef1e85c8fe0e234c38cec42ab65564fe3857b4886271e52b8bbce3edc816ba', false, 0, '', '', '', false, 0, 0, 0, 3, 3, 'en', false, 1211294690447911387, 268435456, '', false, false, -2630019375230790908, 3774424966319795178, 0, 0);
INSERT INTO public.pages VALUES (14, 15, '\xb1a5ba7ed86360efe1f919df677e2493ef636c31db5c1ad585f230f1ba0fefb2', 'html', 'text/html; charset=utf-8', false, 'Gallery', '', 0, '\x9dfd30b28cba097951427b76d7e1d119', '\xe1ef4d7afee46e158cec8f5d2a52664d1b864e0a7924e0d5cb6e93ce48c4eb37ecb6bad13dc7db25fe860e879bb07217c9b974ec56470682287aa133b2b324355d9bd2b75210a638', false, 0, '', '', '', false, 0, 0, 0, 3, 3, '', false, 1211294690447911387, 83886080, '', false, false, 3244421341483603138, 1885774133578759983, 0, 0);
INSERT INTO public.pages VALUES (15, 14, '\x1121188f93c7628a0403b8142fbfbc94d123da8976df88d345770dffaa3c9dcd', 'html', 'text/html; charset=utf-8', false, 'CLOSE SLUICE | The Mill Handbook', '', 122, '\x0fce79a57295688011ca575d3b6059ff', '\x561db1184e58007efd73087d3fd9be10df2171971b1c89df52a568c472d98b2d116edd2f3ca9102ddc3932cd058d1442091ff445becab6dcfa8ee919a09879221e4711e99765e5f4', false, 2, 'http://127.0.0.1:40795/commands/open-sluice', 'verified', 'other-namesCLOSE SLUICEOPEN SLUICE', false, 0.9508196721311475, 0.8046875, 0.0196078431372549, 3, 3, 'en', false, 1211294690447911387, 1073741824, '', true, false, 1192936316486764070, -4390399662080374046, 3, 8336770163655280243);
INSERT INTO public.pages VALUES (3, 2, '\x8cf55da681b1e3a793c86b1fec74f74fef6876fae794f2cedad81bc980280555', 'html', 'text/html; charset=utf-8', false, 'Threshing by hand | The Mill Handbook', '', 151, '\xa6085ed8ef583e663059a55717f857f2', '\x774f208df20a209d7359888f0ba83da9f6db3b68183e1991f6588b34d3a55dc454146c2a777570440147f1851f549a915d38ccc4193572c73a9757b4af69e8e5ce06bcd3581662de', false, 0, '', '', '', false, 0, 0, 0, 3, 3, 'en', false, 1211294690447911387, 671088640, 'Print: Threshing by hand', false, false, 535036834426954705, 4549083391212095386, 0, 0);
INSERT INTO public.pages VALUES (8, 9, '\x6596e26a99704e43af4f8c11bd4ed3f65709839420875c00c2a9fbfb6d683ba2', 'html', 'text/html; charset=utf-8', false, 'Winnowing | The Mill Handbook', '', 101, '\x72b97d60e1bddf41947aa160c00d6c4e', '\xc7f52a0e4555316da6c705241263e25b0f5cfdb3808c2056945d247fc6abc675375719a1f7df4c04ca216edf0cfe0e777bccce49e6067fcdbe2bcbb46bb971e5f0f11c7a4fde2dc2', true, 13, 'http://127.0.0.1:40795/guides/winnowing', 'verified', '', false, 0.9641025641025641, 0.9296875, 0.09256198347107437, 3, 3, 'en', false, 1211294690447911387, 167772160, '', false, false, 2784160812790153824, 1800710295711546586, 7, 7362585856034407023);
INSERT INTO public.pages VALUES (7, 8, '\x7d82c66feeeb388835e30a8e19e9b8c81421a1944b17989a3823a328c84e3785', 'html', 'text/html; charset=utf-8', false, 'Print: Winnowing', '', 94, '\xbd375707ebdb40538f95602bbda55e98', '\xa5f52a0e4555316da6c705241263e2f10f5cfdb3808c2056945d247fc621c675375719a1f7df4c04ca216edf0cfe0e777bccce49e6067fcdbe2bcbb46bb971e5f0f11c7a4fb016c2', true, 13, 'http://127.0.0.1:40795/guides/winnowing', 'exact', '', false, 1, 1, 0, 3, 3, '', false, 1211294690447911387, 1879048192, '', false, false, -8490397249602337226, -1850047571430804029, 7, 7362585856034407023);
INSERT INTO public.pages VALUES (13, 7, '\x206c91c01be398ecbe8ed9a5d12095eaf33999d14a11952dde39dcdb776c7f6a', 'html', 'text/html; charset=utf-8', false, 'Winnowing | The Mill Handbook', '', 94, '\x98e94a3334edf2d5e39151642093edce', '\xa5f52a0e4555316da6c705241263e2f10f5cfdb3808c2056945d247fc621c675375719a1f7df4c04ca216edf0cfe0e777bccce49e6067fcdbe2bcbb46bb971e5f0f11c7a4fb016c2', false, 0, '', '', '', false, 0, 0, 0, 3, 3, 'en', false, 1211294690447911387, 16777216, 'Print: Winnowing', false, false, -8490397249602337226, 1800710295711546586, 0, 0);
INSERT INTO public.roots VALUES (1, 'http://127.0.0.1:40795/', true);
INSERT INTO public.terms VALUES (1, '  welcom  thi  handbook  follow  a  small  harvest  from  the  field  to  the  flour  sack  like  most  site  it  ha  grown  mirror  print  version  and  reprint  which  you  will  find  below  guid  thresh  guid  thresh  print  1  mirror  guid  thresh  archiv  thresh  guid  winnow  guid  winnow  print  1  mirror  guid  winnow  guid  store  guid  store  txt  new  keep  grain  new  digest  command  open  sluic  command  close  sluic  galleri  old  guid  guid  mill  staff  rota  ·  welcom  the  mill  handbook  ', DEFAULT);
INSERT INTO public.terms VALUES (2, '  open  sluic  the  open  command  move  the  gate  between  the  millpond  and  the  wheel  it  return  when  the  gate  ha  stop  and  report  the  water  level  on  both  side  of  it  you  must  be  the  miller  on  duti  to  open  the  sluic  the  command  cannot  run  insid  a  grind  session  and  it  fail  if  the  rack  in  front  of  the  gate  is  block  by  branch  or  ic  the  gate  travel  on  notch  a  second  if  the  motor  draw  too  much  current  the  gate  halt  where  it  is  and  a  bell  ring  in  the  mill  hous  all  movement  ar  written  to  the  dai  book  with  their  time  alwai  open  the  gate  in  daylight  when  you  can  and  look  at  the  tail  race  first  ·  open  sluic  the  mill  handbook  ', DEFAULT);
INSERT INTO public.terms VALUES (9, '  store  grain  grain  keep  for  year  when  it  is  dry  cool  and  seal  damp  is  the  first  enemi  a  bin  fill  on  a  humid  even  can  grow  warm  within  dai  and  warmth  mean  that  mould  ha  start  us  metal  bin  with  tight  lid  and  rais  them  off  the  floor  on  slat  mice  chew  through  sack  and  plastic  and  a  concret  floor  sweat  whenev  the  weather  turn  look  into  everi  bin  each  month  push  your  arm  in  up  to  the  elbow  smell  it  and  watch  for  weevil  three  dai  in  a  freezer  will  cure  a  small  batch  without  harm  the  flour  label  each  bin  with  the  field  and  the  year  and  alwai  mill  the  oldest  first  seed  for  next  spring  belong  in  a  separ  smaller  box  ·  store  grain  the  mill  handbook  ', DEFAULT);
INSERT INTO public.terms VALUES (12, '  harvest  digest  thresh  loosen  the  grain  from  the  ear  wait  until  the  sheav  have  dri  for  a  week  and  test  a  kernel  with  your  thumbnail  if  it  dent  the  crop  is  not  readi  and  beat  will  onli  bruis  it  winnow  part  grain  from  chaff  by  weight  choos  a  dai  with  a  steadi  breez  or  stand  a  fan  on  a  chair  and  place  a  wide  tub  on  the  ground  a  littl  wai  downwind  of  your  feet  that  wa  the  week  in  two  paragraph  the  barlei  came  in  earli  the  rye  is  still  stand  and  the  roof  of  the  lower  barn  ha  to  be  mend  befor  ani  of  it  goe  insid  bring  glove  on  saturdai  and  a  ladder  if  you  own  on  that  reach  the  gutter  ·  harvest  digest  the  mill  handbook  ', DEFAULT);
INSERT INTO public.terms VALUES (15, '  close  sluic  the  close  command  move  the  gate  between  the  millpond  and  the  wheel  it  return  when  the  gate  ha  stop  and  report  the  water  level  on  both  side  of  it  you  must  be  the  miller  on  duti  to  close  the  sluic  the  command  cannot  run  insid  a  grind  session  and  it  fail  if  the  rack  in  front  of  the  gate  is  block  by  branch  or  ic  the  gate  travel  on  notch  a  second  if  the  motor  draw  too  much  current  the  gate  halt  where  it  is  and  a  bell  ring  in  the  mill  hous  all  movement  ar  written  to  the  dai  book  with  their  time  alwai  close  the  gate  in  daylight  when  you  can  and  look  at  the  tail  race  first  ·  close  sluic  the  mill  handbook  ', DEFAULT);
INSERT INTO public.terms VALUES (3, '  thresh  by  hand  thresh  loosen  the  grain  from  the  ear  wait  until  the  sheav  have  dri  for  a  week  and  test  a  kernel  with  your  thumbnail  if  it  dent  the  crop  is  not  readi  and  beat  will  onli  bruis  it  lai  a  clean  sheet  on  a  hard  floor  and  put  the  sheav  on  it  in  two  row  with  the  ear  meet  in  the  middl  strike  them  with  a  flail  or  a  stout  stick  work  from  on  end  to  the  other  then  turn  them  and  go  back  a  good  rhythm  matter  more  than  forc  let  the  weight  of  the  tool  do  the  work  and  stop  when  the  ear  feel  hollow  on  person  can  clear  about  ten  sheav  in  half  an  hour  lift  the  straw  awai  with  a  fork  and  shake  it  over  the  sheet  sinc  loos  kernel  hide  in  it  what  remain  is  a  heap  of  grain  and  chaff  readi  for  winnow  ·  thresh  by  hand  the  mill  handbook  ·  print  thresh  by  hand  ', DEFAULT);
INSERT INTO public.terms VALUES (13, '  winnow  winnow  part  grain  from  chaff  by  weight  choos  a  dai  with  a  steadi  breez  or  stand  a  fan  on  a  chair  and  place  a  wide  tub  on  the  ground  a  littl  wai  downwind  of  your  feet  pour  the  mixtur  slowli  from  shoulder  height  the  kernel  fall  almost  straight  while  husk  and  dust  drift  beyond  the  tub  if  good  grain  is  blown  awai  too  lower  your  hand  three  or  four  pass  ar  usual  enough  pick  out  small  stone  by  hand  afterward  becaus  thei  fall  exactli  as  the  grain  doe  and  will  chip  a  millston  ·  winnow  the  mill  handbook  ·  print  winnow  ', DEFAULT);
INSERT INTO public.texts VALUES (1, '\x28b52ffd4400bc01850c00f2dc542d706be0fcfffbfff319b5d1132f93f629c9af93943e499fe6a0f5d280610fbaf2c7ab800fd0c40fb4c101b6f4010dd6e40b9d690bf474b46ce9d80e3ff5d19d603e8349818d74fab8308c54a961c2579c8020c9b5234549ee11815d6da994590cb58d069c67e1b99b1672c8ef4d129c978932fb0ccea55182109ce73e97aa02e7b1265f8cc5ba643ed037c908e23c67c13520ce5bacdeee0d9cd734b3360f59a12cf1840e9ce7edae0d459cc7a08163f5c58182f3162bfb74e6d0a75266a187f31a4d6f3a50b12ab8ab0d326d812c51d6a0c43b565fd25171c2e7d6f7ac40c7ea0b4abcb7bb36e4a67de127864ef1d3e9a3fb6e980fa5808d47921e9de96d876a53154ce6b0b52be83e2b3c31dc4ded31e137bddb0ac357367132201707c32b4ead3504fc54ca44c008e401c2d9b0382d0001c9ba2a257378743b142709b8ab1530d9045ec06c9d6c522cc875ea0234201701160060c4ac20b28c318d67d17676d5a5799673c835bd3b988c5105000b371a18b12c78ef1338cfa839fc37670c4c5c9c225d54242045e851a6f46cf85222');
INSERT INTO public.texts VALUES (2, '\x28b52ffd44002a02350f00c2686a2c606b0800ff8e5fb91e5353bf26997acf7eefc977dda7cf7d4a2c029718dc9116abfbb3999f0af637b349ee14099e2dc6cb4987d795e6cd9773ad3f46e6e2abe34770f23d75c33170648dcd7a568020c9eaba85bfd8b23a5b3fadd7ccc854b6d849c726e694c390f11a6975d8a31e269047f2e6d6eb9ed669ef312353b1c3909fd6b9c6efde7afc65d6c537afc8c64a3d38b93a99acd4356765f09695ba623342b39ef7fcf5f45857597258fc5acee2b4388d33d7fad8425eb9d948384198cbd5e6b46ca28f6955afb0b5140c179047f2e5bcd2fab4a02dc50ec5e88c2595623d7f8d492fe65a18cf8cc5969fd68bb3aab385f7304ff56a060fe12dc6e6a3533ca3b3bc8968cb1385932fe728f5d3e6dab10e32a6d7af78d569eca404060bc823d9f322ad47a74e9b8a31ad5e71e5f5b5675736be8cd0ec80de68e4aad592bfc6a4c78acbd92faf8413f5a7c74f6b846684d950ea1a3fadf17ff68abfc6f869adafc8c68bf18df413054305e4c14041115ad32484f5e81c0426801c40f00d0c9a0230e0780ad9930046a682d01258a963e0270a4f7004840484050fdc20c2c14481abbd0dd0803c0213002b93e990d615f7c55ca25e7eb8b78394b83b67c5c8f859448f3332393fc8a795fa67e3bf60a520869183a77264d4a054c50353840e33d41ee0c24fe9');
INSERT INTO public.texts VALUES (3, '\x28b52ffd4400c00245110062af772c700b080100500006140002dee7299b4c93fa29c952a52425ef1e979cc0c24b46ace52c031bbb1e0b3092ef03075e696265b261fd62f97275aed34fc964f889f11f7c7c2f198239f0538b8344e248f09a44bcc69a88150852c6f0c142d2107573399d135e2d576fd9838f3de3f9e7cce92913f90cbc64c55e3f21bde72b658a66a39a7253ba093987060b898843993463194165c6c3af97c94559eb88612c8631931ec247083e9a4428cde8479cb47e6b0c919b14cde61865ae6f6b24bd96dc9b3bf83843133196adafb938e9776bf162db30f5c94caca0e14222e25018b570263e58a8cc1a6f6b85de367d5be7fae07dcc044fd16cac5018b7c9cbe42697358dae10e25a6eeb2ba71bc1c7d139b7e039c1db7f71b2bdc68ad4a43a9b359ef78cb90c840f963513213e5ae632a6f7b764ac2386cb8d7268c8908838f6fc748c2edc409846e81a27785b5ff86059d13875f5263a9d215219bead1569f1c77b46ce08d0152e16c6d6ca64c3b6d7181df58acb9bbe3e5856287fe3b226e2f3d3e34f2873fa84ba25dfd6e81619efd5830fadfbb65e5211e39526bead133e65a2060c8988860ae9602d4b2e70fa3986810b241224f000122c1480c0f1d0a9db00257371b01a18a17be09b0453f0c13237164ef02c5d4d8281a3bd150020111118004a1800ad62861f02f7d312f9c921b9522ea1021bce644bbfb0d1c07f0bccdae0513b083906cbaf0d3815c3e5698d97aa0970e9bb11c2fc3307e1dcb2ad7c908aa02967b507d2c95882');
INSERT INTO public.texts VALUES (4, '\x28b52ffd44004902250f00e2e9682980098400cc4c061830669043c6fe659a904f49962825d953973cd407ed31e4e54984b980f6dfb3bd0c47a2b95635d779d10d840c911f35b447d8e1ed2aaf346d397e1b3af8d179cddf49bc3ab59b7e88a6bad1c7b7b0effc29860a6f63cbbe8c5ba1543040281207338b573b4a86d7d4eb37b3073bdb25e46ac875151fe2a70a7eac4d69f1e90e5db1dde13a625b29bceb3cedf60ffb68df98e4ad53f871082fba1af68f77b9e2ebb6e50b7683fcb39b1c812142913814c40edfe4474d99e9eb61dfe0c3de1ff6b77ff47eba89a6c2bb6e2848b67a33dbea76dea7b4846ecb61ff94e466f0e3d239b9683ed1ecbbe50a3bd70db596bfabaff9ceeb3683f8513bef26f4c386b7ebbeef505ded12727b630a860945e2e8fca964f8f026e93ea55c4f34dbeef0a376a33976fc5ebdca2396911ff60dd57ae79d477903294d0f0b837d66b63976aea7533ee5f656d73f6a3794bb753b2ffab9e4f35b30bcba053b543feca76c65de690e7eb0dd0ffbcb32baa671f2c3bed253bbc920a148181e28882508501c28089c663a7638e0a8e19bc3134d54c7d8e0065a931714b8d4d90200148915003fc440a725f2934372a55c4205369cc9967e61a381ff1698b5c1a37610720c965f1b702a86cbd31a2f5513e0d2772384f9670ec2b9e59f1ea2cfb30ceccc94ba');
INSERT INTO public.texts VALUES (5, '\x28b52ffd4400c00245110062af772c700b080100500006140002dee7299b4c93fa29c952a52425ef1e979cc0c24b46ace52c031bbb1e0b3092ef03075e696265b261fd62f97275aed34fc964f889f11f7c7c2f198239f0538b8344e248f09a44bcc69a88150852c6f0c142d2107573399d135e2d576fd9838f3de3f9e7cce92913f90cbc64c55e3f21bde72b658a66a39a7253ba093987060b898843993463194165c6c3af97c94559eb88612c8631931ec247083e9a4428cde8479cb47e6b0c919b14cde61865ae6f6b24bd96dc9b3bf83843133196adafb938e9776bf162db30f5c94caca0e14222e25018b570263e58a8cc1a6f6b85de367d5be7fae07dcc044fd16cac5018b7c9cbe42697358dae10e25a6eeb2ba71bc1c7d139b7e039c1db7f71b2bdc68ad4a43a9b359ef78cb90c840f963513213e5ae632a6f7b764ac2386cb8d7268c8908838f6fc748c2edc409846e81a27785b5ff86059d13875f5263a9d215219bead1569f1c77b46ce08d0152e16c6d6ca64c3b6d7181df58acb9bbe3e5856287fe3b226e2f3d3e34f2873fa84ba25dfd6e81619efd5830fadfbb65e5211e39526bead133e65a2060c8988860ae9602d4b2e70fa3986810b241224f000122c1480c0f1d0a9db00257371b01a18a17be09b0453f0c13237164ef02c5d4d8281a3bd150020111118004a1800ad62861f02f7d312f9c921b9522ea1021bce644bbfb0d1c07f0bccdae0513b083906cbaf0d3815c3e5698d97aa0970e9bb11c2fc3307e1dcb2ad7c908aa02967b507d2c95882');
INSERT INTO public.texts VALUES (6, '\x28b52ffd4400c3026d1100c2307a2c800904000c9306e408630601924b3ff11c79ced384784f69f7c45f0a29900280e0e439910a5b407369e27b1f079ea9626df2b17ec19cb93ad7ebb76422fe6a7c071fdf5b6634068e8c6980401c0a9e9388e75833f183ec6a459258428cd09234c39e6c5ee78567ccd56bc9c1c79ef17c74c9eb2b53f908deb262af7f48eff98ba545f331c7ec98ee4aae214101d138d6b7c163fc2cde59e3e1d7dbe4c2ac7685180d31e6d2337c7ce0c349a53259fd8997da9f1c3372d7a2e920abccf5d33a496f52eece1b7c1cd14c8c96d6d764bcf4bbc69849fb2435ca549c205101d13816c4164ec5080db559e3d35aa14f9b7e5ae71ae17d4c056fd174ac5890dbe56d7297cd9a56672ab1314feb2fa70bc1c71542c7e059c1db9ff14a7b8e15cb49753a6b3cef19d3eb0ff6b4fcb4de86618466cd5489915ab219d3fba765b42bc46664570684c40544e3d8f3d735baf0a330add43956f0d6be3042b3e24176f5267a9d19a9889fd68ab578e43d27e70369ffb536f938ed395647fd62f3aeaf119a15eb3164fc5a3331fa29f21f2c79fdc19e969fd6ea161bef99830fb5fb69cda426c63355fcb45ef895a91216108dc48485d0182615781d5db3c0041008107806054d0118703c85ec49c092b940680cacd439f053044b30424b7e1656f0d2baa60805aef6360003a21116004a1880ba8af97e4bb8478770758a3c4a30ec50b6f41a3606fc6fd9591b71734726c760f9b501a762b840ed78b366025c7a016fc8c4b9115bf920154153ce6a0f0c4314bf');
INSERT INTO public.texts VALUES (7, '\x28b52ffd440043017d0b0072e2582670094203c83ffb9f3008ddb66d4a432909c97bfb96db110cb2ad1db550e5150c18a911c59690c6a5362322c5ed0b74902322f592763e2d4f649bfc4e9fed0b1b31067744335f77fac7c9903b8ee0b2a6f6dad84bdaf93ace97da7c4453f03be913084ab87192a4795f889638fdd6cec76c8b6f52f3d5dfed51383c302c185cd2ce37e9fa9e523c42b5bf4cd953291e67f444b6c98b6a72a3e0c691fa77fa2575ddf13668cb9b5379493b27389d1fa2a38ee89320dbe637ab02ed8866ce78b997f81d851b7d1274e77b05931ebe42d77ca152e4dfa6668014bfd3dfa40907088605a3efcc37e9bad197442a95962f533fec46787bc9a49bfc4e3ff547ea5f41eaf6430c172f69472cb283dc9efa34737b496bfeea11d7e06e8faf62d77cfb69a4beacdc7eac7a12dce893a0535fc78db1835ca16b9ec83639f7dae287088685838304620802180e18085c222c766740924869265a70039d68130a1c366a01000c0b0103100450c86d442b9ef28369dd');
INSERT INTO public.texts VALUES (8, '\x28b52ffd4400da019d0e0062eb702b406b180320c9e485c26a62a1e43c25fd94c44ff1dde25b62722d050022c9f1604e49115b0c44af87a2d91d48a22df35dfa7c2f69aeb9bdf6f970a1aafc78fd1c1cb9463e63153864cded8c5fa826280de24a61c42f4d34380ec4014102030e6f7b52d6227ee0a947b7ba8b110d4703b9d466a5b0b99d8149b952e81ca59d4fd1136d995feab3fd51add883bb52b6fcb9d43f5ea65c7205a33567af173b4a4b7f92f3a5365f296bf8bdf40b05258e246669de1fa56cf1faad9d8fd918dfa5cb577fb7696261c2d14018a5a5efd2e77b8eaa2b54fb8f39f6745425677ca22d73a4ca7c61702459fd4b7d94fa5cf25e70d19b173a4a3b2f78a59fc2e45cd18941dbe6376ba3ec4ad97256977b8b5f9a38d289c14bdf436a69e237bacb1fe5a8e2dfae7e80cd2ff577a9c40285a381f4ddf25dfa7cd1a344271d457fccf9a96e54b7a35cbacc2ff5539facfe21746e3fc514e328ed8a454bcaeda94f5b6e4769cd5fbde220dc6df207d935df9e1a9d3f866e3f564d0f473a3178ce9fe4cb624979a3bb3cd19639f71ae30b158ec6820446694da30fe743b8169cc0a1e0c86360d214800197a8905d12b0504d501ac495c2885f9a788433898e66a28386538d1d80e168040400300b31d50e4a111aaa507bc6a40114');
INSERT INTO public.texts VALUES (9, '\x28b52ffd44005c0255100052307a29600d12027fb2cabfac87e18de49729f1ed93b75df272772f29007aee7b7d440be5a539e0b3b42bda3b089ee5e26496c3f9445d3dbdd6fa63aca5f8caf8158c7c4fdd600efc98b259cf0e1008c4c24a9c4fc9945af1b5b4c6d5663ceb822b3df182970df55a383ad7c2e7976064f5272d1fad533a65755893cc07cd8ab43b7cb43e683ee968af315e62a4d89d9ed8838406c4034966c15369c8cb2cb4d718296b895332a5363f19c5295de3fc853f1736e3591d76fc279a6044d33dfc8d732d8c94b5c607cd8a3da774a556342b49f7d17aad1b8cf1acd29ccc72182913c1085a5cca48b11b2fb123ff70afc53363ad07090e8807a298cc3a8fd6def8689d7ff8da1bdda7824bb1f9a059a1dcaaa5860f9a95a1981a2dcc4ab46e8e145f390846742da97139d74a0b1fad178b6575b4be9ea50f9af55cf2a2e5d668afb1e2254eb657be52486c403c90f34d5bb51af249cc525e436b45bb325a95d6f8a059a10e3bc6437b8d555ae366e56234c50b1efee13ea71864332e9fa7740be325362370a8e3bd9ab7f0d15acf0d650b8c9c27bbfaa039ada558e1c8633def198f1a6bda1dceb5b0367e86f12c19243a201e890c7ad0945a0aac3fc73070014402041ec082960210385e3a763480b15672d01a38a583e0a309c6603ccbc50b5eae9560e0696f0500403c020900ad4f4cc80a828be69b714f63095ad9f1ce1c8198ae92c1a997963bd41e37bc950b');
INSERT INTO public.texts VALUES (10, '\x28b52ffd4400ac01550d0052a7622680070c014b210dd3e1b0eddfbf53b2bea7fea36cb9b977e625e174b798e165162c25d1b49701c6c23a9c4fc994faf0b534c455c1957e58c14b847a178ece95f8fc0836567fd2f2d13aa553d6c69894f6c647eb83e6937e898ff00e23c4eef4c30e0c0a8a84918b82a7d2907759688f3142d60ea7644a6d7e2e88533ac6f9047f2636e3591b3bfe131db0a1e9147ec6b9122364f79cd295fac0ac23dd47ebb5462cc6b34a732eab31d2c5800db4b894116237dee126af70afc573c25a07060645c250cc659d476b677cb4ce2b7ced8c3ad74a89bf4f041762f341f301b9554b081f346b02626aa42c2bd19a39427ce40ad8d0b5a4c6e55c2b25c9b23a5a5fcfd207cd7a2e7991726bb4c758f10e27db2b5f1118161409e37cd356ad867cd2b294d7d05ad1ae8c56a5313e683e6863c778688fb14a63ccac548c8658c1c32bdce7d4826cc6e5f3942e31de61b380461defd5bcc4476b3d23940db0719eecea83e6b416e24393c77ade331e31d6b437ce9558117f82f12c09181a14093c4bc50a5eae450850240a0045220800c54c762bc8603736b35a9b19d25862ca9025e1acec38015a8399022d8b9807');
INSERT INTO public.texts VALUES (11, '\x28b52ffd44007e020d1100c2338229500d1802f1bbffefe08eb3a0fd3b4dc077dabdcb969b7b0f288189142a27ac8daca8e5546b8428f47d079ee5e26cd6e33cc29c797aadf5b7582bf1b5f12ff8f89e9ad1203832c6663d3f48240e3dba667136cbcc4ac5e88b978c4f3090681c1816e2bc52c6a8155f4b635c6dc6b32eb8d4112f78c9502f86a37329463f051fab798a578fd4f2d35aa963ac8f39ca8cd0ac48fbe3a7354233523fc54febb4e7180f714aec56470c02048744e3c86629c54feb058f494bde66a53dc7295943ac94316af3b349acd439ce67f853b119cffa18f29fa9820fbdda1f712ec52959738cd0acd8b35267d40a6721ea7e5aaf35a3319e993467b31e276d24f8d0c5efd8b9e2271f71e3217ef211f75a3c2fd68200e121d13814b359e7d3da1d3fadf3115fbba3fb4c70253623342b925b35c53042b32e1253a7a55999d6ce53e22717c187ae29352ee75a4af1d35a519699a7f5f52c8dd0ace894372db74e7b8e150fb1b23de3ab05880e89c681be69ab564b46aa598cd7d25ad1ce382d93e618a159a18f21e3a53dc74c9a6367e562b4c40b1e3ee246c734c9665c4657ea14e32136277898e3bd9aa7f869ad6706630c7ca0eb5289119ad55a89154f22eb79cff8e458d3fe38976265fc0be3593680f89068406c5084c6306b81f5e89a062e905090c00358d0540002c753c89e062cd642109a032b7511fc54c11a8c67b978c1cbb5140e5cedad000089460600771c65ce95c5dacc1188e92a199c7a69b943ed01437b4d02');
INSERT INTO public.texts VALUES (12, '\x28b52ffd44003c028d0f00f2ec712d900709000f3c2fdd16da1f2295e4924c5d47b2f744a2ee53e25eb6da50dacdbab943d44f1a84f097d512f3a50c089ee9626df2b13e61ce5c9debf563642efcd5f80d46beb7dc680c1c1963f33a2f381c10fd6eb33c2deceab5b43ea6d14937f95839eb1132657b0c69b3d6c0985e77a45abce069022347b7f0bc9e8bf7aca41f345f537962748467fcc4b95e968c6a89f54e2a3fad95b492a97eda054fa9dbe575fea37e5a271ea576e3f98c2dfc5ca9257e521859a961ba985ac3e9acf1ccf81d73bc961488098707b2bf626df2b19246780e3a89fc98e3abdd5336236c12d349b33e3ac7e62f4c35f42c2d6cc6349a623342db654d27eee0d7c40fb2efb239ed397e0cd9fc9599168c6c5aee8e9fc48a6269b156ade105cf49c46b4044383c903d7f5da3891f8569a5cef182b7f6c408cd8907d9d59be8756ea42efcb44eacc523ef59391f506798304d5a6b938fd39e6375d4336cdef535427382f13b366b2a463f45bec392d71df6b4fcb456b7d878cf1a8ca8dd4f6b2655319ee9e2a7f5c2af4ce5052fad6b5220241c1e08080ba1314c2e781d5da3c0040e080e7885054d0118703c85ec4900233341680c56ea18f849e107def5e59077dda1c650e06a6f03281c1e010c00d964a2950dbfb8c630271b4ea8d98853b703d6d91c1aae0d514b349c84550f4f11d49eacf6ac5e672d');
INSERT INTO public.texts VALUES (13, '\x28b52ffd4400ba01d50d0062a96a2a50691a03d8678108442df143087cf2af33c906f9b4f3696b7541516f5adfa76a3f28921784fa9ab1b60388a229e66aed73754973cda96f9f0f17bbca8fd7cfe1c835f219abc0216b6e67fc6237416a0bcf44865f5224380ee4749b33b1b99d814979263a476ae75b744553cc2ff5d9fe642bf670cfb4e5cfa5fef132e59227182973d4f562476ae94f723edde6675ac3efb55f28d87024316bf5fe64dae2f553763e66635cad5daef6772a29100d8e06c2482d5dad7daeced97c62b7ff986357673339e3154d3147bbcc17044792d5bfd447bacf25ef05157af342476ae705aff44b4cce139d1834d5fce66dd29e69cb394fd52d7e4971a4138397ae0ee5dac46f562d7fd2d9e49f5afd80cd2ff5d5da068483a381f4dd72b5f6f9b2478a8e3a8bfe98f3cb6eccdb91ae55cc2ff5759facfe21746e3fc59271a4f684424bcaedba575b6e476acd57fbc429b853c91f64d77c7b6a74fe18bafd7837291ce9c4e0397f922f8b25e5cdaae58aa698732b631cf1e068201830526b9a55381fc275e0030e03871e02a39609024e31915d0ab0d84d90dac23391e197145f7046d15955742070d9d800108e460400300b31d50e4a111aaa507b41654b43');
INSERT INTO public.texts VALUES (14, '\x28b52ffd0400910000800002057469746c650747616c6c6572790098db0dbd');
INSERT INTO public.texts VALUES (15, '\x28b52ffd440030023d0f0002a96a2c700b12000005000a10e65e29d24fbd57b2f744aeee93e43ef5998316c7acbffb7f225bda0c5d39382df83205099e2dc6cb4987d795e6cd9773ad3f46e6e2abe34770f23d75c32970648dcd7a568020c9eaba85bfd8b23a5b3fadd7ccc854b6d849c726e694c390f1aea916abc31ee5e00079246f6ebdee699df61e3332153b0cf9699d6bfceeadc75f665d7cf3886cac948393ab93c94a5d7356066f59a92b362334eb79cf5f4f8f7595a586c5afe52c4e8bd33873ad8f2de4959b0d841384b95c6d4ecb26fa9856f5085bab485c401ec997f34aebd382b6143b14a33396548af5fc3526bd986b613c33165b7e5a2fceaace16dec33cd5ab193c84b7189b8f4ef18ccef226a22d49e1e4cb394afdb4b976ac838ce9f52b5e751a3b2921610179247b5ea4f5e8d4695331a6d523aebcbef6eccac697119a1bd01b8d5cb55af2d798f4587139fbe58570a2fef4f8698dd08c301b4a5de3a735fecf5ef1d7183fadf511d978f135d5e22745a202f248505084d634f9603d3a0781092006103c0383a6000c389e42f6248091a920b40456ea18f849e1093ef0000161c1031f78d060c183aff6360003f20813003f93e992d615f8c55e316c1ff2ed2029eece5931328016d1e38cccce0f126a5b015afe2f58298861e4e0a91c213554561ddb1441a9716a0ffcedeb80');
INSERT INTO public.urls VALUES (1, '\x92769212496cd1003602e5e313056c62', 'http://127.0.0.1:40795/', 1211294690447911387, 0, 0, 3, 0, false, 'kept', 0, '', 200, '', 1, '', '', 1798501704848);
INSERT INTO public.urls VALUES (3, '\xe8a11b7d96368ef8785e5a2a4eb015a2', 'http://127.0.0.1:40795/commands/open-sluice', 1211294690447911387, 1, 1, 0, 0, false, 'kept', 0, '', 200, '', 1, '', '', 1798501704863);
INSERT INTO public.urls VALUES (2, '\xa91eae649c33a858a3f3c45d9cca4921', 'http://127.0.0.1:40795/guides/threshing', 1211294690447911387, 1, 1, 0, 0, false, 'kept', 0, '', 200, '', 1, '', '', 1798501704864);
INSERT INTO public.urls VALUES (4, '\xb8ac3ee959bf81488379316529d74b51', 'http://127.0.0.1:40795/guides/threshing?print=1', 1211294690447911387, 1, 1, 0, 0, false, 'duplicate', 0, '', 200, '', 1, '', '', 1798501704865);
INSERT INTO public.urls VALUES (5, '\xd6a70fa6d7c21f977accef0731003c0c', 'http://127.0.0.1:40795/mirror/guides/threshing', 1211294690447911387, 1, 1, 0, 0, false, 'duplicate', 0, '', 200, '', 1, '', '', 1798501704865);
INSERT INTO public.urls VALUES (6, '\x5dfe0994a033bc48db89199994f697ac', 'http://127.0.0.1:40795/archive/threshing', 1211294690447911387, 1, 1, 0, 0, false, 'duplicate', 0, '', 200, '', 1, '', '', 1798501704875);
INSERT INTO public.urls VALUES (9, '\x9d3c52a511b7700c8fb7c7539faef62d', 'http://127.0.0.1:40795/mirror/guides/winnowing', 1211294690447911387, 1, 1, 0, 0, false, 'duplicate', 0, '', 200, '', 1, '', '', 1798501704876);
INSERT INTO public.urls VALUES (10, '\xe9359ec70452372414420046bad16168', 'http://127.0.0.1:40795/guides/storing', 1211294690447911387, 1, 1, 0, 0, false, 'kept', 0, '', 200, '', 1, '', '', 1798501704876);
INSERT INTO public.urls VALUES (11, '\x290ffc310a4582b58e5305c90a6dedaa', 'http://127.0.0.1:40795/guides/storing.txt', 1211294690447911387, 1, 1, 0, 0, false, 'duplicate', 0, '', 200, '', 1, '', '', 1798501704877);
INSERT INTO public.urls VALUES (12, '\x785d5e9f60772ac237eb5c9573ca8737', 'http://127.0.0.1:40795/news/keeping-grain', 1211294690447911387, 1, 1, 0, 0, false, 'duplicate', 0, '', 200, '', 1, '', '', 1798501704877);
INSERT INTO public.urls VALUES (13, '\xc45102cd2f54ebd73922e3cd4870fd3d', 'http://127.0.0.1:40795/news/digest', 1211294690447911387, 1, 1, 0, 0, false, 'kept', 0, '', 200, '', 1, '', '', 1798501704878);
INSERT INTO public.urls VALUES (15, '\x7b6365baa047a331eafed9123e20484c', 'http://127.0.0.1:40795/gallery', 1211294690447911387, 1, 1, 0, 0, false, 'empty', 0, '', 200, '', 1, '', '', 1798501704895);
INSERT INTO public.urls VALUES (14, '\x8e59bde195752ab048b5476e23376e06', 'http://127.0.0.1:40795/commands/close-sluice', 1211294690447911387, 1, 1, 0, 0, false, 'kept', 0, '', 200, '', 1, '', '', 1798501704895);
INSERT INTO public.urls VALUES (16, '\x972a57eed5714320e0a8c36157d6120a', 'http://127.0.0.1:40795/old-guide', 1211294690447911387, 1, 1, 0, 0, false, 'redirect', 0, '', 301, 'http://127.0.0.1:40795/guides/threshing', 1, '', '', 1798501704896);
INSERT INTO public.urls VALUES (18, '\x47044428a68e2170984f42e6ba6e126b', 'http://127.0.0.1:40795/staff/rota', 1211294690447911387, 1, 1, 0, 0, false, 'skipped', 2, 'disallowed', 0, '', 1, '', '', 1798501704903);
INSERT INTO public.urls VALUES (17, '\x1dc98b886687bc6e33831c64bb04b829', 'http://127.0.0.1:40795/guides/milling', 1211294690447911387, 1, 1, 0, 0, false, 'failed', 0, 'http-status404Not Found', 404, '', 1, '', '', 1798501704896);
INSERT INTO public.urls VALUES (7, '\x1239be92d8a5aa45731ad220acc02410', 'http://127.0.0.1:40795/guides/winnowing', 1211294690447911387, 1, 1, 0, 0, false, 'kept', 0, '', 200, '', 1, '', '', 1798501704879);
INSERT INTO public.urls VALUES (8, '\xbc009ebf495b8df9eb68ce9c1a377995', 'http://127.0.0.1:40795/guides/winnowing?print=1', 1211294690447911387, 1, 1, 0, 0, false, 'duplicate', 0, '', 200, '', 1, '', '', 1798501704876);
SELECT pg_catalog.setval('public.mail_id_seq', 1, false);
SELECT pg_catalog.setval('public.page_ids', 15, true);
SELECT pg_catalog.setval('public.url_ids', 18, true);
ALTER TABLE ONLY public.bodies
    ADD CONSTRAINT bodies_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.hosts
    ADD CONSTRAINT hosts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.mail
    ADD CONSTRAINT mail_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.templates
    ADD CONSTRAINT templates_pkey PRIMARY KEY (id);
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
CREATE INDEX mail_hosts ON public.mail USING btree (host);
CREATE INDEX pages_aliases ON public.pages USING btree (other_url_id) WHERE duplicate;
CREATE INDEX pages_alike ON public.pages USING btree (other) WHERE look_alike;
CREATE INDEX pages_copies ON public.pages USING btree (other) WHERE duplicate;
CREATE INDEX pages_sample ON public.pages USING btree (site, lot) WHERE (words > 0);
CREATE INDEX terms_words ON public.terms USING gin (string_to_array(words, '  '::text));
CREATE INDEX urls_queue ON public.urls USING btree (host, depth, id) WHERE due;
CREATE INDEX urls_skipped ON public.urls USING btree (host, rule) WHERE (rule > 0);

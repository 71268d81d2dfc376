package stemming

// stopWords lists each language's articles, pronouns, prepositions, conjunctions and auxiliary
// verbs. Negations are left out where they are one word, since they change what a text says.
// A change here changes stored fingerprints.
var stopWords = map[string]string{
	"english": `a about above after again against all also am an and any are as at be because been before being below
		between both but by can could did do does doing down during each few for from further had has have having he her
		here hers herself him himself his how i if in into is it its itself just me more most my myself of off on once
		only or other our ours ourselves out over own s same she should so some such t than that the their theirs them
		themselves then there these they this those through to too under until up very was we were what when where which
		while who whom why will with would you your yours yourself`,
	"arabic": `في من على إلى الى عن مع أن ان إن أو او ثم و هذا هذه ذلك تلك الذي التي الذين هو هي هم هن أنا نحن أنت كان
		كانت يكون قد كل بعض بين بعد قبل عند حتى إذا كما لكن به بها له لها فيه فيها منه أي`,
	"chinese": `的 了 和 是 在 也 就 都 而 及 与 着 或 之 这 那 其 被 把 于`,
	"danish": `af alle at blev da de dem den denne der deres det dette dig din du efter eller en er et for fra ham han hans
		har havde hun hvad hvis hvor i jeg kan man med men mig min når og også om op på sig sin skal som så til ud var ved vi vil være`,
	"dutch": `aan al als bij dan dat de deze die dit door een en er haar had hebben heeft hem het hij hun ik in is je kan maar
		me met mijn naar nog of om ons ook op over te tot u uit van voor waren was wat we werd wij wordt zal ze zich zij zijn zo`,
	"finnish": `että he hän ja jo joka jos jotka kanssa koska kuin kun me mikä minä mitä mukaan mutta myös ne niin nyt nämä
		olen oli olivat olla ollut on ovat se sekä sen siinä sinä sitä tai te tämä tämän vaan vain`,
	"french": `à a au aux avec c ce ces cette d dans de des du elle elles en est et été être il ils j je l la le les leur lui
		m ma mais me mes mon nos notre nous on ont ou où par pour qu que qui s sa se ses son sont sur t ta te tu un une vos votre vous y`,
	"german": `aber als am an auch auf aus bei bin bis da das dass dem den der des die diese dieser dieses doch du durch ein
		eine einem einen einer eines er es für haben hat hatte ich ihm ihr ihre im in ist kann man mich mir mit nach noch
		nur oder sein seine sich sie sind so über um und uns unter vom von vor war waren was wenn werden wie wir wird wurde zu zum zur`,
	"hindi": `और का की के को में से पर है हैं था थी थे यह वह ये वे एक कि जो ने भी तो ही या इस उस लिए हो`,
	"hungarian": `a az aki ami amely azt csak de egy el én és ez ezt fel ha hogy is itt ki között majd már még meg mert mi mint
		ő ők pedig után vagy van vannak volt`,
	"irish":    `a ach ag agus an ar as ba chun de do é faoi go í i iad is le mar mé muid na nó ó sa sé seo sí siad sin tá tú`,
	"japanese": `の に は を た が で て と も へ や`,
	"italian": `a ad ai al alla alle anche che chi ci come con da dal dalla degli dei del della delle di e è ed era gli ha hanno i
		il in io l la le lei lo loro lui ma mi ne nei nel nella noi o per più questa questo se si sono su sua sul suo tra tu un una uno voi`,
	"norwegian": `alle at av ble da de deg dem den denne der det dette du eller en er et etter for fra hadde han hans har hun hva
		hvis hvor i jeg kan man med meg men min når og også om opp på seg sin skal som så til ut var ved vi vil være å`,
	"portuguese": `a à ao aos as às com como da das de do dos e é ela elas ele eles em entre era essa esse esta este eu foi há
		isso já lhe mais mas me meu na nas no nos nós o os ou para pela pelo por que quem são se ser seu sua também tem um uma você`,
	"romanian": `a acest această ai al ale am ar are au ca că care ce cel cu dacă dar de despre din după ea ei el este eu fi fost
		iar în între la le lor lui mai noi o pe pentru prin sa să sau se și şi sunt tu un unei unui va voi`,
	"russian": `а бы был была были было быть в во вот все вы да для до его ее её если же за и из или им их к как когда который ли
		меня мне мы на но о об он она они оно от по под при с со так также то только ты у уже что чтобы эта эти это этот я`,
	"spanish": `a al como con cuando de del desde donde e el él ella ellos en entre era es esa ese esta está este esto fue ha han
		hay la las le les lo los más me mi muy nos o para pero por porque que quien se ser si sobre son su sus también te tu un una uno y ya yo`,
	"swedish": `alla att av blev de dem den denna deras det detta dig din du där då efter eller en ett från för hade han hans har
		hon hur här i jag kan man med men mig min när och om på sig sin ska som så till under upp ut vad var vara vi vid är över`,
	"tamil": `அது அந்த அவர் அவர்கள் அல்லது ஆனால் இது இந்த உள்ள என்று என்ற என ஒரு நான் நாம் நீ மற்றும் மேலும் போது`,
	"turkish": `ama ancak ben bir biz bu bunu çok da daha de diye en gibi hem her için ile ise kadar ki mi mı o olan olarak onlar
		sen siz sonra şu ve veya ya`,
}

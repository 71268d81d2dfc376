package language

import (
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestOf(t *testing.T) {
	const english = "The town library is opening a new reading room, where visitors can work until late in the evening. "
	const german = "Die Stadtbibliothek eröffnet einen neuen Lesesaal, in dem die Besucher bis zum späten Abend arbeiten können. "
	for text, want := range map[string]string{
		english: "en",
		german:  "de",
		"La bibliothèque de la ville ouvre une nouvelle salle de lecture, où les visiteurs pourront travailler le soir.":                                                                                                                                                                     "fr",
		"Городская библиотека открывает новый читальный зал, в котором посетители смогут работать до позднего вечера.":                                                                                                                                                                       "ru",
		"کتابخانه شهر یک سالن مطالعه جدید باز می کند که بازدیدکنندگان می توانند تا دیروقت در آن کار کنند.":                                                                                                                                                                                   "fa",
		"市立図書館は来月、新閲覧室を開設し、利用者は夜間も作業可能です。":                                                                                                                                                                                                                                                   "ja",
		"请先运行 apt-get install postgresql-client 命令，然后重新启动数据库服务器。":                                                                                                                                                                                                                            "zh",
		strings.Repeat(english, 25) + strings.Repeat(german, 500):                                                                                                                                                                                                                            "de",
		"La biblioteca de la ciutat obre una nova sala de lectura, on els visitants podran treballar fins ben entrat el vespre. Els veïns feia anys que demanaven aquest espai, perquè l'antic era massa petit i també tancava molt d'hora. Això és el que hem après amb les seves queixes.": "ca",
		"La biblioteca de la ciudad abre una nueva sala de lectura, donde los visitantes podrán trabajar hasta muy tarde.":                                                                                                                                                                   "es",
		"A biblioteca da cidade abre unha nova sala de lectura, onde os visitantes poderán traballar ata moi tarde pola noite.":                                                                                                                                                              "gl",
		"Mestská knižnica otvára novú čitáreň, v ktorej budú môcť návštevníci pracovať až do neskorého večera. Obyvatelia mesta o ňu žiadali už niekoľko rokov, pretože stará bola príliš malá.":                                                                                             "sk",
		"Die stadsbiblioteek open 'n nuwe leeskamer, waar besoekers tot laat in die aand kan werk as hulle nie by die huis wil wees nie.":                                                                                                                                                    "af",
		"Қалалық кітапхана келушілер кешке дейін жұмыс істей алатын жаңа оқу залын ашып жатыр.":                                                                                                                                                                                              "kk",
		"تفتتح مكتبة المدينة قاعة جديدة للقراءة، حيث يمكن للزوار العمل حتى وقت متأخر من المساء.":                                                                                                                                                                                             "ar",
		"시립 도서관은 방문객이 저녁 늦게까지 일할 수 있는 새 열람실을 엽니다.":                                                                                                                                                                                                                                           "ko",
		norm.NFD.String("Thư viện thành phố mở một phòng đọc mới, nơi mọi người có thể làm việc đến tối muộn."):                                                                                                                                                                              "vi",
		"Read more":                       "",
		strings.Repeat("12.5 | 300 ", 50): "",
		"":                                "",
	} {
		if got := Of(text); got != want {
			t.Errorf("%.40q: got %q, want %q", text, got, want)
		}
	}
}

func TestNoNeighbourStandsIn(t *testing.T) {
	for name, text := range map[string]string{
		"Asturian, which has no code":    "La biblioteca de la ciudá abre una sala nueva de llectura, onde los visitantes van poder trabayar hasta mui tarde pela nueche coles sos families.",
		"Low German, which has no code":  "De Bökeri vun de Stadt maakt en ne'en Leessaal op, wo de Lüüd bet laat an'n Avend arbeiden köönt, wenn se dat wüllt.",
		"Zulu, with too little text":     "Umtapo wezincwadi wedolobha uvula igumbi elisha lokufunda, lapho izivakashi zingasebenza khona kuze kube sebusuku.",
		"Maori, which the model lacks":   "Kei te whakatuwhera te whare pukapuka o te tāone i tētahi rūma pānui hou, hei wāhi mahi mā ngā manuhiri ā pō noa.",
		"no language":                    "xkqz vbnmw rtyplk jhgfd qwzxc mnbvk lkjhq zxcvb poiuyt wqasdf ghjklm trewq bvcxz",
		"words too short for most grams": strings.Repeat("a b c ", 30),
	} {
		if got := Of(text); got != "" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestContradicts(t *testing.T) {
	for pair, want := range map[[2]string]bool{{"en", "de"}: true, {"de", "de"}: false, {"", "ca"}: false, {"nb", "no"}: false, {"da", "no"}: true} {
		if got := Contradicts(pair[0], pair[1]); got != want {
			t.Errorf("%v: got %t", pair, got)
		}
	}
}

// Each made-up language spells with letters of its own.
func TestLearn(t *testing.T) {
	text := func(language rune, words int) string {
		var b strings.Builder
		for i := range rune(words) {
			first := 'ա' + 3*language
			b.WriteString(string([]rune{first + i%3, first + i/3%3, first + i/9%3, first + i/27%3, ' '}))
		}
		return b.String()
	}
	var corpora []Corpus
	for i := range rune(chanceRank) {
		corpora = append(corpora, Corpus{Code: "a" + string('a'+i), Text: text(i, 9000)})
	}
	file, err := Learn(append(corpora, Corpus{Code: "zz", Text: text(10, 2000)}))
	if err != nil {
		t.Fatal(err)
	}
	m := load(string(file))
	for language, want := range map[rune]string{0: "aa", 9: "aj", 10: "", 11: ""} {
		if got := m.identify(Words(text(language, 20))); got != want {
			t.Errorf("language %d: got %q, want %q", language, got, want)
		}
	}
	if _, err := Learn(corpora[:3]); err == nil {
		t.Error("three languages made a model")
	}
}

func TestOneSentenceIsRightOrEmpty(t *testing.T) {
	for text, want := range map[string]string{
		"La biblioteca de la ciutat obre una nova sala de lectura, on els visitants podran treballar.": "ca",
		"Mestská knižnica otvára novú čitáreň, v ktorej budú môcť návštevníci pracovať.":               "sk",
	} {
		if got := Of(text); got != want && got != "" {
			t.Errorf("%.40q: got %q", text, got)
		}
	}
}

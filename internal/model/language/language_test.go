package language

import (
	"strings"
	"testing"
)

func TestOf(t *testing.T) {
	const english = "The town library is opening a new reading room, where visitors can work until late in the evening. "
	const german = "Die Stadtbibliothek eröffnet einen neuen Lesesaal, in dem die Besucher bis zum späten Abend arbeiten können. "
	for text, want := range map[string]string{
		english: "en",
		german:  "de",
		"La bibliothèque de la ville ouvre une nouvelle salle de lecture, où les visiteurs pourront travailler le soir.": "fr",
		"Городская библиотека открывает новый читальный зал, в котором посетители смогут работать до позднего вечера.":   "ru",
		"کتابخانه شهر یک سالن مطالعه جدید باز می کند که بازدیدکنندگان می توانند تا دیروقت در آن کار کنند.":               "fa",
		"市立図書館は来月、新閲覧室を開設し、利用者は夜間も作業可能です。":                                                                               "ja",
		"请先运行 apt-get install postgresql-client 命令，然后重新启动数据库服务器。":                                                        "zh",
		strings.Repeat(english, 25) + strings.Repeat(german, 500):                                                        "de",
		"Read more":                       "",
		strings.Repeat("12.5 | 300 ", 50): "",
		"":                                "",
	} {
		if got := Of(text); got != want {
			t.Errorf("%.40q: got %q, want %q", text, got, want)
		}
	}
}

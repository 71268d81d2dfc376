package read

import (
	"net/http"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"
)

func TestUndeclaredCharsets(t *testing.T) {
	const (
		russian  = "Городская библиотека открывает новый читальный зал. Посетители смогут брать книги на дом."
		japanese = "市立図書館は新しい閲覧室を開きます。利用者は夜遅くまで本を読むことができます。"
		polish   = "Biblioteka miejska otwiera nową czytelnię. Odwiedzający będą mogli wypożyczać książki i pracować do późnego wieczora, jeśli się zapiszą."
	)
	for _, c := range [][2]string{
		{"windows-1251", russian},
		{"koi8-r", russian},
		{"utf-16le", "A text without a mark, in a café."},
		{"shift_jis", japanese},
		{"euc-jp", japanese},
		{"iso-2022-jp", japanese},
		{"gbk", "市图书馆开放了一个新的阅览室，读者可以在这里看书，也可以用电脑工作到很晚。"},
		{"big5", "市立圖書館開放了一個新的閱覽室，讀者可以在這裡看書，也可以用電腦工作到很晚。"},
		{"euc-kr", "시립 도서관이 새로운 열람실을 엽니다. 이용자는 밤늦게까지 책을 읽고 컴퓨터를 사용할 수 있습니다."},
		{"iso-8859-7", "Η δημοτική βιβλιοθήκη ανοίγει ένα νέο αναγνωστήριο για τους επισκέπτες της πόλης."},
		{"iso-8859-2", polish},
		{"windows-1250", polish},
		{"windows-1252", "A naïve résumé – “déjà vu” at the café, for £5 or 6 €."},
		{"windows-1252", "A informação e as condições não estão à mão, então você já não vê."},
		{"windows-1252", "Hyvää päivää, tämä jäätelö on äärimmäisen hyvää."},
		{"windows-1252", "Contents ············ 3"},
	} {
		encoding, err := htmlindex.Get(c[0])
		if err != nil {
			t.Fatal(err)
		}
		for contentType, before := range map[string]string{"text/plain": "", "text/html": "<script>" + strings.Repeat("var the = 1;", 999) + "</script><p>"} {
			if c[0] == "utf-16le" && before != "" {
				continue // Browsers do not guess UTF-16.
			}
			body, err := encoding.NewEncoder().String(before + c[1])
			got := readResponse(t, http.Header{"Content-Type": {contentType}}, body).Text()
			if err != nil || got != c[1] {
				t.Errorf("%s as %s: got %q, %v", c[0], contentType, got, err)
			}
		}
	}
}

func TestOneBadByteLeavesUTF8(t *testing.T) {
	if got := readResponse(t, http.Header{"Content-Type": {"text/html"}}, "<p>Grüße \xff").Text(); got != "Grüße \ufffd" {
		t.Errorf("got %q", got)
	}
}

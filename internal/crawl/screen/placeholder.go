package screen

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Kind is what a placeholder calls itself.
type Kind int

// The kinds.
const (
	Unnamed Kind = iota // it is only short
	NotFound
	Challenge
	Closed // for login or maintenance
)

// Placeholder is a response that may stand in for a page.
type Placeholder struct {
	Kind      Kind
	Name      string // its title
	Signature uint64 // equal for one placeholder under any URL, whatever its ids and times
}

// Bytes of main text up to which a page may be a placeholder. A titled one may have taken in its template.
const (
	shortText  = 1000
	titledText = 4000
	shortName  = 80
)

var titles = []struct {
	kind Kind
	form *regexp.Regexp
}{
	{NotFound, regexp.MustCompile(`\b404\b|not (?:be )?found|(?:does not|doesn.t|no longer) exist|(?:can.?t|cannot|couldn.t) (?:be )?(?:find|found)|` +
		`nothing (?:was )?found|nicht gefunden|introuvable|non trouvée|no encontrada|não encontrada|non trovata|niet gevonden|` +
		`nie znaleziono|не найдена|見つかりません|未找到|不存在`)},
	{Challenge, regexp.MustCompile(`^just a moment|^attention required|checking your browser|` +
		`(?:verify(?:ing)? (?:that )?you are|are you(?: a)?|you.re not a) (?:human|robot|bot)|pardon our interruption|ddos-guard`)},
	{Closed, regexp.MustCompile(`^(?:please )?(?:log ?in|sign ?in|anmeld(?:en|ung)|connexion|iniciar sesión|вход|ログイン|登录)(?:$| to | [^\pL\pN])|` +
		`(?:under|down for) maintenance|be (?:right )?back (?:soon|shortly)|(?:temporarily|briefly) unavailable|^access denied$`)},
}

// Of returns the placeholder that the document of a URL may be, or nil.
func Of(address string, doc *document.Document) *Placeholder {
	size := 0
	for _, b := range doc.Blocks {
		if b.Main {
			size += len(b.Text)
		}
	}
	if size > titledText {
		return nil
	}
	for _, name := range []string{doc.Headline, doc.Title} {
		if kind := kindOf(name); kind != Unnamed && (kind != Challenge || size <= shortText) {
			return &Placeholder{Kind: kind, Name: name, Signature: signature(address, doc.Title+" "+doc.Headline)}
		}
	}
	if size > shortText {
		return nil
	}
	return &Placeholder{Name: doc.Title, Signature: signature(address, doc.Title+" "+doc.Text())}
}

func kindOf(name string) Kind {
	if len(name) > shortName {
		return Unnamed
	}
	name = strings.ToLower(name)
	for _, title := range titles {
		if title.form.MatchString(name) {
			return title.kind
		}
	}
	return Unnamed
}

// signature hashes a plain text, less its spaces. It is never 0, which stands for none.
func signature(address, text string) uint64 {
	return xxh3.HashString(strings.ReplaceAll(plainText(address, "", text), " ", "")) | 1
}

// plainText returns a text less what a placeholder may fill in: the URL that was asked for, the
// page's name, and the words that hold a digit.
func plainText(address, name, text string) string {
	path := weburl.Path(address)
	if plain, err := url.PathUnescape(path); err == nil && plain != "/" {
		text = strings.ReplaceAll(strings.ReplaceAll(text, path, "/"), plain, "/")
	}
	if name != "" {
		text = strings.ReplaceAll(text, name, "/")
	}
	isFilledIn := func(word string) bool {
		return strings.ContainsFunc(word, unicode.IsDigit) || strings.Contains(word, "/")
	}
	return strings.Join(slices.DeleteFunc(strings.Fields(text), isFilledIn), " ")
}

var loginPath = regexp.MustCompile(`(?i)[/.:_=-](?:user)?(?:log[_-]?[io]n|sign[_-]?in|sso|authorize|challenge|captcha)(?:\.\w+)?/?(?:$|[?&])`)

// isToLogin reports whether a redirect leads to a login page, by the name in its URL.
func isToLogin(from, to string) bool {
	return to != "" && loginPath.MatchString(weburl.Path(to)) && !loginPath.MatchString(weburl.Path(from))
}

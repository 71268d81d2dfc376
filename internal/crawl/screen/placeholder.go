package screen

import (
	"net/url"
	"regexp"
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
	Login
	Maintenance
)

// IsBlockPage reports whether a placeholder of this kind stands before pages that do exist.
func (k Kind) IsBlockPage() bool { return k >= Challenge }

// Placeholder is a response that may stand in for a page.
type Placeholder struct {
	Kind      Kind
	Name      string // its title, or where it redirects to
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
	{Challenge, regexp.MustCompile(`^just a moment|^attention required|^one moment|^access denied|checking your browser|` +
		`(?:verify(?:ing)? (?:that )?you are|are you(?: a)?|you.re not a) (?:human|robot|bot)|pardon our interruption|ddos-guard`)},
	{Login, regexp.MustCompile(`^(?:please )?(?:log ?in|sign ?in|anmeld(?:en|ung)|connexion|iniciar sesión|вход|ログイン|登录)(?:$| to | [^\pL\pN])`)},
	{Maintenance, regexp.MustCompile(`(?:under|down for|scheduled) maintenance|^maintenance(?: mode)?$|be (?:right )?back (?:soon|shortly)|` +
		`(?:temporarily|service|briefly) unavailable|wartungsarbeiten`)},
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
		if kind := kindOf(name); kind != Unnamed {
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

// signature hashes a text less the words that hold a digit, or repeat the URL that was asked for.
func signature(address, text string) uint64 {
	path := weburl.Path(address)
	if plain, err := url.PathUnescape(path); err == nil && plain != "/" {
		text = strings.NewReplacer(path, "/", plain, "/").Replace(text)
	}
	var hash xxh3.Hasher
	for word := range strings.FieldsSeq(text) {
		if !strings.ContainsFunc(word, unicode.IsDigit) && !strings.Contains(word, "/") {
			_, _ = hash.WriteString(word) // a hash takes all
		}
	}
	return hash.Sum64() | 1 // 0 stands for none
}

var loginPath = regexp.MustCompile(`(?i)[/.:_=-](?:user)?(?:log[_-]?[io]n|sign[_-]?in|sso|authorize|challenge|captcha|maintenance)(?:\.\w+)?/?(?:$|[?&])`)

// OfRedirect returns the placeholder that a redirect to a login page is, or nil for any other. Such a page
// has its name in its URL, or is told where to send the visitor back to.
func OfRedirect(from, to string) *Placeholder {
	page, query, _ := strings.Cut(to, "?")
	wanted := weburl.Path(from)
	plainQuery, _ := url.QueryUnescape(query) // one that cannot be read names no page
	isToldTheWayBack := len(wanted) > 1 && strings.HasSuffix(plainQuery, wanted) && !strings.HasPrefix(from, page)
	if loginPath.MatchString(wanted) || !loginPath.MatchString(weburl.Path(to)) && !isToldTheWayBack {
		return nil
	}
	kind := Unnamed
	if loginPath.MatchString(weburl.Path(to)) {
		kind = Login
	}
	return &Placeholder{Kind: kind, Name: page, Signature: xxh3.HashString(page) | 1}
}

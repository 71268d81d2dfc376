package products

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Currencies, their signs and the countries that use them come from Unicode's CLDR, of which
// golang.org/x/text has release 32. These two tables hold only what it lacks.
var (
	// successors are the currencies that have since taken over the sign of another.
	successors = map[string]string{"ANG": "XCG", "MRO": "MRU", "SLL": "SLE", "VEF": "VES"}
	// currencyNames are words for currencies, of which x/text has none.
	currencyNames = map[string][]string{
		"euro": {"EUR"}, "euros": {"EUR"}, "円": {"JPY"}, "원": {"KRW"}, "元": {"CNY", "HKD", "TWD"}, "đ": {"VND"}, "tl": {"TRY"},
		"руб": {"BYN", "RUB"}, "р": {"RUB"}, "грн": {"UAH"}, "rs": {"INR"}, "fr": {"CHF", "XOF"}, "sr": {"SAR"}, "ریال": {"SAR"},
	}
)

// country is how one writes prices. Its zero value is a country that is not known.
type country struct {
	currency string
	point    string // its decimal mark
}

// catalogue is what CLDR says of today's currencies. Signs are as [foldSign] spells them.
type catalogue struct {
	countries map[string]country  // by region code, in lower case
	meanings  map[string][]string // the currencies of each sign
	worldwide map[string]string   // the currency that a sign stands for in no language in particular
	commas    map[string]int      // how many more of a currency's countries write a decimal comma than a point
}

var cldr = sync.OnceValue(func() *catalogue {
	c := &catalogue{countries: map[string]country{}, meanings: map[string][]string{}, worldwide: map[string]string{}, commas: map[string]int{}}
	var units []currency.Unit
	printers := map[language.Base]*message.Printer{}
	root := message.NewPrinter(language.Und)
	for q := currency.Query(); q.Next(); {
		// None of these can fail, with a region from CLDR itself.
		region, _ := language.Compose(q.Region())
		base, _ := region.Base()
		native, _ := language.Compose(base, q.Region())
		english, _ := language.Compose(language.English, q.Region())
		printers[base] = message.NewPrinter(language.Make(base.String()))
		c.addCountry(q.Region(), q.Unit(), message.NewPrinter(native))
		for _, p := range []*message.Printer{root, message.NewPrinter(native), message.NewPrinter(english)} {
			c.addSigns(p, q.Unit(), func(string) bool { return true })
		}
		if !slices.Contains(units, q.Unit()) {
			units = append(units, q.Unit())
		}
	}
	for _, unit := range units {
		c.worldwide[foldSign(root.Sprint(currency.Symbol(unit)))] = codeOf(unit)
		for _, p := range printers {
			c.addSigns(p, unit, hasSymbol) // A foreign language's letters for a currency may mean anything.
		}
	}
	for name, codes := range currencyNames {
		c.meanings[name] = set(append(c.meanings[name], codes...))
	}
	return c
})

func codeOf(unit currency.Unit) string { return cmp.Or(successors[unit.String()], unit.String()) }

func (c *catalogue) addCountry(region language.Region, unit currency.Unit, native *message.Printer) {
	home := country{currency: codeOf(unit), point: "."}
	if strings.Contains(native.Sprintf("%.1f", 1.5), ",") {
		home.point = ","
		c.commas[home.currency]++
	} else {
		c.commas[home.currency]--
	}
	if main, _ := currency.FromRegion(region); main == unit {
		c.countries[strings.ToLower(region.String())] = home
	}
	// At home E£ is just £, and abroad any country's code may stand before its symbol, as in SG$.
	if symbol := keep(native.Sprint(currency.NarrowSymbol(unit)), isSymbol); symbol != "" {
		c.add(symbol, home.currency)
		c.add(region.String()+symbol, home.currency)
	}
}

func (c *catalogue) addSigns(p *message.Printer, unit currency.Unit, wanted func(string) bool) {
	for _, form := range []currency.Formatter{currency.Symbol, currency.NarrowSymbol} {
		if sign := p.Sprint(form(unit)); sign != unit.String() && wanted(sign) {
			c.add(sign, codeOf(unit))
		}
	}
}

func (c *catalogue) add(sign, code string) {
	if sign = foldSign(sign); sign != "" && !slices.Contains(c.meanings[sign], code) {
		c.meanings[sign] = append(c.meanings[sign], code)
	}
}

// foldSign spells "Kr.", "kr" and "KR" alike.
func foldSign(sign string) string {
	return strings.ToLower(keep(toASCIIFigures(sign), func(r rune) bool { return r != '.' && r != ' ' }))
}

func isSymbol(r rune) bool { return unicode.Is(unicode.Sc, r) }

func hasSymbol(text string) bool { return strings.ContainsFunc(text, isSymbol) }

// countryOf returns the country of a shop's domain.
func countryOf(shop string) country {
	host := weburl.Hostname(shop)
	dot := strings.LastIndexByte(host, '.')
	if dot < 0 {
		return country{}
	}
	return cldr().countries[strings.Replace(strings.ToLower(host[dot+1:]), "uk", "gb", 1)]
}

// meaningsOf returns the currencies that a word may stand for: a sign, an ISO code, or both as in CAD$.
func meaningsOf(word string) []string {
	c, sign := cldr(), foldSign(word)
	if codes := c.meanings[sign]; codes != nil {
		return codes
	}
	code := strings.ToUpper(strings.TrimFunc(sign, isSymbol))
	if _, isCurrent := c.commas[code]; isCurrent {
		return []string{code}
	}
	if unit, err := currency.ParseISO(code); err == nil && unit != currency.XXX && strings.Contains(word, code) {
		return []string{code}
	}
	return nil
}

// sign is a word beside an amount, with the currencies that it may stand for.
type sign struct {
	text  string
	codes []string
}

func signOf(word string) sign { return sign{text: word, codes: meaningsOf(word)} }

// exists is also true of a sign that CLDR does not know, such as CDN$.
func (s sign) exists() bool { return s.codes != nil || hasSymbol(s.text) }

// denomination is what the signs beside an amount say.
type denomination struct {
	code   string   // of the currency, if that is beyond doubt
	likely []string // the currencies by whose habits the amount is read

	isAssumed bool // the US dollar, for a bare $
}

// denominationOf picks among the currencies that all of a price's signs allow.
func denominationOf(signs []sign, home country) denomination {
	if len(signs) == 0 {
		return denomination{}
	}
	narrowest := slices.MinFunc(signs, func(a, b sign) int { return len(a.codes) - len(b.codes) })
	codes := slices.DeleteFunc(slices.Clone(narrowest.codes), func(code string) bool {
		return slices.ContainsFunc(signs, func(s sign) bool { return !slices.Contains(s.codes, code) })
	})
	if len(codes) == 0 {
		return denomination{}
	}
	text := foldSign(narrowest.text)
	usual := cldr().worldwide[text]
	if text == "$" {
		usual = "USD" // CLDR says so only for English, where it also takes each ¥ for the yen.
	}
	hasUsual := slices.Contains(codes, usual)
	switch {
	case slices.Contains(codes, home.currency) && hasUsual && usual != home.currency:
		return denomination{likely: []string{home.currency}} // Many sell in US dollars under .ca, .co or .tv.
	case slices.Contains(codes, home.currency):
		return denomination{code: home.currency, likely: []string{home.currency}}
	case hasUsual:
		return denomination{code: usual, likely: []string{usual}, isAssumed: text == "$"}
	case len(codes) == 1 && !isLocalWord(text, codes[0], home):
		return denomination{code: codes[0], likely: codes}
	}
	return denomination{likely: codes}
}

// isLocalWord reports whether a sign in letters may well be another country's, as "lei" is in Moldova, or just a letter.
func isLocalWord(sign, code string, home country) bool {
	if hasSymbol(sign) || strings.HasPrefix(sign, strings.ToLower(code)) {
		return false
	}
	return home.currency != "" || len(sign) == 1
}

// decimalsOf returns how many decimals a currency's cash has.
func decimalsOf(code string) int {
	unit, _ := currency.ParseISO(code) // One that is too new for CLDR gets the usual two.
	decimals, _ := currency.Cash.Rounding(unit)
	return decimals
}

// pointOf returns the decimal mark of a currency: in the shop's country if it is at home there, else in most.
func pointOf(code string, home country) string {
	switch {
	case code == home.currency:
		return home.point
	case cldr().commas[code] > 0:
		return ","
	}
	return "."
}

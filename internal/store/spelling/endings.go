package spelling

import "strings"

// accentedEndings has common endings that a language's stemmer knows only with their accents. A bare
// word gets them back, or "habitacion" would not have the stem of "habitaciones".
var accentedEndings = map[string]string{
	"es": "ación ución logía ería erían aría arían iría irían ió ará arán irá irán",
	"fr": "ée ées ité ités ière ières èrent",
	"hu": "ából éből ból ből ról ről tól től nál nél ért ként ává évé ját ák ék át ét ának ének ában ében ára ére ával ével",
	"it": "ità erà irà erò irò",
	"pt": "ação ações ução uções ência ências ância ável ível ário ários arão erão irão ará erá irá",
	"ro": "ări ările ărilor ării ează ească ităţi ităţile ităţii eşte ând",
	"tr": "ları ların larını larına larında larından larının ını ının ına ında ından ası asını asına asında asının mış",
}

type ending struct{ bare, accented string }

func endingsOf(language string) (endings []ending) {
	for accented := range strings.FieldsSeq(accentedEndings[language]) {
		endings = append(endings, ending{bare(accented), accented})
	}
	return endings
}

// accented gives a bare word's ending its accents.
func accented(word string, endings []ending) string {
	var longest ending
	for _, e := range endings {
		if len(e.bare) > len(longest.bare) && strings.HasSuffix(word, e.bare) {
			longest = e
		}
	}
	return strings.TrimSuffix(word, longest.bare) + longest.accented
}

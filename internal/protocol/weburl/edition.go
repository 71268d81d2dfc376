package weburl

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Edition is a URL taken apart into the page that it names, and the language and version that it
// names it in. /docs/de/3.10/install is the page /docs/install.
type Edition struct {
	Page        string // the URL without its locale and version
	Versionless string // the URL without its version
	Language    string // an ISO 639-1 code, or ""
	Version     string // as the directory spells it, or ""
}

// localeForm matches a language with its script or region, as in pt-BR and zh_Hans.
var localeForm = regexp.MustCompile(`^([a-z]{2})(?:[-_][A-Za-z]{4})?(?:[-_](?:[A-Za-z]{2}|\d{3}))?$`)

// webLanguages are the codes that sites use for languages. Many other ISO 639-1 codes, such as io,
// os and ts, are far more often a directory's own name.
var webLanguages = strings.Fields(`af ar az be bg bn ca cs cy da de el en eo es et eu fa fi fr ga gl he hi hr hu hy id is it
	ja ka kk ko lt lv mk ms nb nl nn no pl pt ro ru sk sl sq sr sv sw ta te th tr uk ur vi zh`)

// versionForm leaves out years and ids of 100 and more, and months, which have a leading zero.
var versionForm = regexp.MustCompile(`^(?:[vV]?\d{1,3}(?:\.(?:\d+|x))+|[vV]\d{1,3}|[1-9]\d?)$`)

// movingVersions name the newest version, whatever its number is. The later here, the better.
var movingVersions = []string{"current", "stable", "latest"}

// EditionOf takes a canonical URL apart. Only directories count: /releases/3.9 is a page's own name.
func EditionOf(url string) Edition {
	directory := Directory(url)
	origin := Origin(url)
	if len(directory) <= len(origin)+1 {
		return Edition{Page: url, Versionless: url}
	}
	name := url[len(directory):]
	segments := strings.Split(strings.Trim(directory[len(origin):], "/"), "/")
	var e Edition
	page, versionless := origin+"/", origin+"/"
	for i, segment := range segments {
		isOwnName := i == len(segments)-1 && i > 0 && (name == "" || name[0] == '?')
		language := languageOf(segment)
		switch {
		case e.Version == "" && isVersion(segments[:i], segment, isOwnName):
			e.Version = segment
		case e.Language == "" && language != "":
			e.Language = language
			versionless += segment + "/"
		default:
			page += segment + "/"
			versionless += segment + "/"
		}
	}
	e.Page = page + name
	e.Versionless = versionless + name
	return e
}

func languageOf(segment string) string {
	match := localeForm.FindStringSubmatch(segment)
	if match == nil || !slices.Contains(webLanguages, match[1]) {
		return ""
	}
	return match[1]
}

// isVersion is wary of a bare number: at the end of a path it is the page's own, as in /item/12/,
// and after another number it is part of a date.
func isVersion(before []string, segment string, isOwnName bool) bool {
	if isDigits(segment) && (isOwnName || slices.ContainsFunc(before, isDigits)) {
		return false
	}
	return versionForm.MatchString(segment) || slices.Contains(movingVersions, segment)
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// CompareVersions orders versions from the oldest to the newest. The empty one comes first.
func CompareVersions(a, b string) int { return slices.Compare(versionKey(a), versionKey(b)) }

func versionKey(version string) []int {
	const numbered, moving = 0, 1
	if version == "" {
		return nil
	}
	if i := slices.Index(movingVersions, version); i >= 0 {
		return []int{moving, i}
	}
	key := []int{numbered}
	for part := range strings.SplitSeq(strings.TrimLeft(version, "vV"), ".") {
		n, _ := strconv.Atoi(part) // an x counts as 0
		key = append(key, n)
	}
	return key
}

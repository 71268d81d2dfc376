package pdf

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/document"
)

// sample is a PDF with a page for each content stream. Its fonts are /R (roman), /B (bold), /C (fixed width), and /U,
// whose letters stand for the characters in unicodes.
type sample struct {
	pages                      []string
	catalog, page, info, extra string
}

const unicodes = "<41> <D835DD38> <61> <0633> <62> <06440627> <63> <0645> <64> <FEFB> <65> <0641064A> <66> <FC42> " +
	"<78> <6E2F> <79> <53E3> <7A> <3002> <68> <05D0> <6B> <05D1>"

func (s sample) bytes() []byte {
	stream := func(data string) string { return fmt.Sprintf("<</Length %d>> stream\n%s\nendstream", len(data), data) }
	var kids, pages string
	for i, content := range s.pages {
		n := 100 + 2*i
		kids += fmt.Sprintf("%d 0 R ", n)
		pages += fmt.Sprintf("%d 0 obj <</Type/Page/Parent 2 0 R/Contents %d 0 R%s>> endobj\n%d 0 obj %s endobj\n", n, n+1, s.page, n+1, stream(content))
	}
	const font = "<</Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/BaseFont/"
	fonts := "/R" + font + "Helvetica>>/B" + font + "Helvetica-Bold>>/C" + font + "Courier>>/U" + font + "Times-Roman/ToUnicode 3 0 R>>"
	cmap := fmt.Sprintf("begincmap 1 begincodespacerange <00> <FF> endcodespacerange %d beginbfchar %s endbfchar endcmap", strings.Count(unicodes, "<")/2, unicodes)
	return fmt.Appendf(nil, `%%PDF-1.7
1 0 obj <</Type/Catalog/Pages 2 0 R%s>> endobj
2 0 obj <</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 600 800]/Resources<</Font<<%s>>>>>> endobj
3 0 obj %s endobj
4 0 obj <<%s>> endobj
%s%s
trailer <</Root 1 0 R/Info 4 0 R>>`, s.catalog, kids, len(s.pages), fonts, stream(cmap), s.info, pages, s.extra)
}

func pages(contents ...string) sample { return sample{pages: contents} }

// set draws lines, which are parted by |, 12 points apart.
func set(font string, x, y int, lines string) string {
	return fmt.Sprintf("BT /%s Tf 12 TL %d %d Td (%s) Tj ET\n", font, x, y, strings.ReplaceAll(lines, "|", ") Tj T* ("))
}

func at(x, y int, lines string) string { return set("R 10", x, y, lines) }

// summary gives each block with a mark for its kind, and for its page after the first.
func summary(doc *document.Document) string {
	var blocks []string
	for _, b := range doc.Blocks {
		mark := strings.Repeat(map[document.Kind]string{document.Heading: "#", document.ListItem: ">", document.Code: "`"}[b.Kind], max(int(b.Level), 1))
		if b.Page > 1 {
			mark = fmt.Sprintf("p%d:%s", b.Page, mark)
		}
		blocks = append(blocks, mark+b.Text)
	}
	return strings.Join(blocks, "|")
}

func newEngine(t *testing.T) func(sample) *document.Document {
	var engine Engine
	t.Cleanup(func() { engine.Close() })
	return func(s sample) *document.Document {
		doc, err := engine.Read(t.Context(), s.bytes())
		if err != nil {
			t.Fatal(err)
		}
		return doc
	}
}

func TestPages(t *testing.T) {
	const (
		a, b, c = "the harbour was dredged in the spring and", "the quay was mended in the summer while", "the pier was painted in the autumn and so"
		end     = "it ended."
		text    = a + "|" + end
		whole   = a + " " + end
	)
	head := func(n int) string {
		return set("R 8", 60, 770, "Annual report") + set("R 8", 290, 30, fmt.Sprint("Page ", n+6))
	}
	row := func(y int, cells ...string) (content string) {
		for i, cell := range cells {
			content += at(60+230*i, y, cell)
		}
		return content
	}
	field := func(entries string) sample {
		return sample{pages: []string{at(60, 700, "Name:") + at(60, 660, "Sign below.")}, catalog: "/AcroForm<</Fields[5 0 R]>>", page: "/Annots[5 0 R]",
			extra: "5 0 obj <</Type/Annot/Subtype/Widget/T(f)/Rect[100 695 300 712]" + entries + ">> endobj"}
	}
	outlined := sample{pages: []string{at(60, 700, "2 Tides") + at(60, 670, text)}, catalog: "/Outlines<</First 5 0 R>>",
		extra: "5 0 obj <</Title(Tides)/Dest[100 0 R/Fit]/Next 5 0 R/First 6 0 R>> endobj 6 0 obj <</Title(x)/First 5 0 R>> endobj"}
	tagged := sample{
		pages:   []string{"/Artifact BMC " + at(60, 770, "Draft") + "EMC /H2<</MCID 0>>BDC " + at(60, 700, "Tides") + "EMC /P<</MCID 1>>BDC " + at(60, 688, "Ebb") + "EMC"},
		catalog: "/MarkInfo<</Marked true>>/StructTreeRoot 5 0 R", page: "/StructParents 0",
		extra: `5 0 obj <</Type/StructTreeRoot/K[6 0 R 7 0 R]/ParentTree<</Nums[0[6 0 R 7 0 R]]>>>> endobj
			6 0 obj <</S/H2/P 5 0 R/Pg 100 0 R/K 0>> endobj 7 0 obj <</S/LI/P 5 0 R/Pg 100 0 R/K 1>> endobj`,
	}
	var contents string
	for i := range 30 {
		contents += at(60, 700-12*i, "Notes on the tides of the year") + at(250, 700-12*i, "7")
	}
	read := newEngine(t)
	for _, test := range []struct {
		name string
		file sample
		want string
	}{
		{"gap", pages(at(60, 700, text) + at(60, 660, text)), whole + "|" + whole},
		{"indent", pages(at(60, 700, a+"|"+b+".") + at(75, 676, "The pier was painted in the autumn and") + at(60, 664, end)), a + " " + b + ".|The pier was painted in the autumn and " + end},
		{"short line with a hyphen", pages(at(60, 700, "an Anglo-|Dutch crew")), "an Anglo-Dutch crew"},
		{"address", pages(at(60, 700, "Ann Lee|Quay Street|Oban") + at(60, 640, text)), "Ann Lee|Quay Street|Oban|" + whole},
		{"columns", pages(at(60, 700, a+"|"+b) + at(300, 700, c+"|"+end)), a + " " + b + " " + c + " " + end},
		{"right column first", pages(at(300, 700, c+"|"+end) + at(60, 700, a+"|"+b)), a + " " + b + " " + c + " " + end},
		{"columns drawn across", pages(row(700, a, c) + row(688, b, a) + row(676, c, b)), strings.Join([]string{a, b, c, c, a, b}, " ")},
		{"contents beside prose", pages(contents + at(300, 700, strings.Repeat(a+"|", 29)+end)), strings.Repeat("Notes on the tides of the year\t7|", 30) + strings.Repeat(a+" ", 29) + end},
		{"title drawn last", pages(at(60, 700, text) + set("B 20", 60, 740, "Tides")), "#Tides|" + whole},
		{"running heads", pages(head(1)+at(60, 700, a+"|"+b), head(2)+at(60, 700, text+"|Next.")), a + " " + b + " " + whole + "|p2:Next."},
		{"head of one page", pages(head(1) + at(60, 700, text)), "Annual report|" + whole + "|Page 7"},
		{"numbered tops", pages(at(60, 760, "Question 1")+at(60, 600, "Why?"), at(60, 760, "Question 2")+at(60, 600, "How?")), "Question 1|Why?|p2:Question 2|p2:How?"},
		{"sums at the foot", pages(at(60, 600, "Due.")+at(60, 60, "Total 40"), at(60, 600, "Paid.")+at(60, 60, "Total 75")), "Due.|Total 40|p2:Paid.|p2:Total 75"},
		{"footnote", pages(at(60, 700, a+"|"+b)+set("R 8", 60, 80, "1 In May."), at(60, 700, text)), a + " " + b + " " + whole + "|1 In May."},
		{"sizes", pages(set("R 20", 60, 740, "Port") + set("B 14", 60, 710, "Tides") + set("B 10", 60, 690, "Ebb") + at(60, 670, text)), "#Port|##Tides|###Ebb|" + whole},
		{"outline in a circle", outlined, "#2 Tides|" + whole},
		{"tags", tagged, "##Tides|>Ebb"},
		{"list", pages(at(60, 700, `\225 Rope`) + at(80, 688, "4. Hemp|5. Wire") + at(60, 664, `\225 Chain`)), ">Rope|>>4. Hemp|>>5. Wire|>Chain"},
		{"minus", pages(at(60, 700, "- 5 degrees|- 8 degrees")), "- 5 degrees|- 8 degrees"},
		{"listing", pages(at(60, 740, text) + set("C 10", 60, 700, "if tide {|    sail||}")), whole + "|`if tide {\n    sail\n\n}"},
		{"table", pages(row(700, "Port", "Berths", "Depth") + row(684, "Oban", "", "6.0") + row(668, "", "", "9.5")), "Port\tBerths\tDepth|Oban\t\t6.0|\t\t9.5"},
		{"table by columns", pages(at(60, 700, "Port|Oban|Wick") + at(200, 700, "Depth|6|4")), "Port\tDepth|Oban\t6|Wick\t4"},
		{"wrapped cell", pages(row(700, "Port", "Note") + row(684, "Oban", "Closed on Sundays|and in winter") + row(656, "Wick", "Open")), "Port\tNote|Oban\tClosed on Sundays and in winter|Wick\tOpen"},
		{"turned page", sample{pages: []string{"0 1 -1 0 800 0 cm " + at(60, 700, text)}, page: "/Rotate 90"}, whole},
		{"turned stamp", pages("q 0 1 -1 0 30 300 cm " + at(0, 0, "Copy") + "Q " + at(60, 700, text)), whole + "|Copy"},
		{"power", pages("BT /R 10 Tf 60 700 Td (about 10) Tj /R 7 Tf 4 Ts (6) Tj /R 10 Tf 0 Ts ( tons) Tj ET"), "about 10^6 tons"},
		{"accent", pages(`BT /R 10 Tf 60 700 Td [(caf\264) 440 (e)] TJ ET`), "café"},
		{"past U+FFFF", pages(set("U 10", 60, 700, "A")), "𝔸"},
		{"Chinese", pages(set("U 10", 60, 700, strings.Repeat("xy", 20)+"|xyz")), strings.Repeat("港口", 21) + "。"},
		{"Arabic ligatures", pages(set("U 10", 60, 700, "cba e cda")), "سلام في سلام"},
		{"Arabic presentation form", pages(set("U 10", 60, 700, "fa")), "سلم"},
		{"Hebrew with a number", pages(set("U 10", 60, 700, "kh 12.5 hk")), "בא 12.5 אב"},
		{"text field", field("/FT/Tx/V(Petrel)"), "Name: Petrel|Sign below."},
		{"choice", field("/FT/Ch/Ff 131072/Opt[[(1)(Oban)][(2)(Wick)]]/V(2)"), "Name: Wick|Sign below."},
		{"tick", field("/FT/Btn/V/Yes/AS/Yes"), "Name: [x]|Sign below."},
		{"hidden field", field("/FT/Tx/V(Petrel)/F 2"), "Name:|Sign below."},
		{"password", field("/FT/Tx/V(Petrel)/Ff 8192"), "Name:|Sign below."},
	} {
		if got := summary(read(test.file)); got != test.want {
			t.Errorf("%s:\n got %q\nwant %q", test.name, got, test.want)
		}
	}
}

func TestInformation(t *testing.T) {
	read := newEngine(t)
	for info, want := range map[string]string{
		"/Title(Ports)/Author(Ann Lee)/ModDate(D:20250304100000+01'00')": "Ports|Ann Lee|2025-03-04T10:00:00+01:00",
		"/Title(Untitled-1)/CreationDate(D:20250304100000Z00'00')":       "Tides||2025-03-04T10:00:00Z",
		"/Title(Microsoft Word - draft3.doc)/ModDate(D:20250304)":        "Tides||2025-03-04",
		"/ModDate(yesterday)": "Tides||",
	} {
		doc := read(sample{pages: []string{"", set("B 20", 60, 740, "Tides") + at(60, 700, "They come and go.")}, info: info})
		if got := doc.Title + "|" + doc.Author + "|" + doc.Modified; got != want || doc.Tags[0].Ref != "page=2" {
			t.Errorf("%s: got %q with the anchor %q, want %q", info, got, doc.Tags[0].Ref, want)
		}
	}
}

func TestLineEnds(t *testing.T) {
	for lines, want := range map[string]string{
		"consider-|able":                   "considerable",
		"COVID-|19":                        "COVID-19",
		"Franco-|German":                   "Franco-German",
		"a 5-|year plan":                   "a 5-year plan",
		"X-|ray":                           "X-ray",
		"re-|cover, to re-cover":           "re-cover, to re-cover",
		"break-|water, break a breakwater": "breakwater, break a breakwater",
		"long-|term, a long school term":   "long-term, a long school term",
		"pre-|and post-war":                "pre- and post-war",
		"soft\u00ad|ware":                  "software",
		"this -|that":                      "this - that",
		"1990–|1995":                       "1990–1995",
		"https://example.org/|a/b":         "https://example.org/a/b",
		"https://example.org/|and more":    "https://example.org/ and more",
		"띄어쓰기를|합니다":                        "띄어쓰기를 합니다",
	} {
		b := &block{}
		for text := range strings.SplitSeq(lines, "|") {
			b.lines = append(b.lines, placedLine{span: span{text: text}})
		}
		if got := newSpelling([]*block{b}).join(b.texts()); got != want {
			t.Errorf("%q: got %q, want %q", lines, got, want)
		}
	}
}

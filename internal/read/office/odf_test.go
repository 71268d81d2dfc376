package office

import (
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/zipped"
)

// textOf returns the text of a file, or its fault.
func textOf(read func(*zipped.File) *document.Document, file []byte) string {
	doc, err := zipped.Read(file, read)
	if err != nil {
		return err.Error()
	}
	return doc.Text()
}

func openDocument(body string) []byte {
	return pack("content.xml", body, "Formula/content.xml", `<m:math xmlns:m="m"><m:mfenced><m:msup><m:mi>a</m:mi><m:mn>2</m:mn></m:msup><m:mi>b</m:mi></m:mfenced></m:math>`,
		"styles.xml", `<styles><font-face name="F" font-family="'Symbol'"/>
		<style family="text" name="secret"><text-properties display="none"/></style><style family="text" name="heir" parent-style-name="secret"/>
		<style family="text" name="up"><text-properties text-position="33% 58%"/></style><style family="text" name="greek"><text-properties font-name="F"/></style>
		<style family="text" name="old"><text-properties text-line-through-style="solid"/></style><style family="text" name="loop" parent-style-name="loop"/>
		<style family="paragraph" name="Preformatted_20_Text"/><style family="paragraph" name="bare" list-style-name=""/>
		<style family="table" name="off"><table-properties display="false"/></style><style family="drawing-page" name="off"><p visibility="hidden"/></style>
		<style family="table-cell" name="ymd" data-style-name="ymd"/><date-style name="ymd"><year/><month/><day/></date-style>
		<style family="table-cell" name="dm" data-style-name="dm"/><date-style name="dm"><day/><month/></date-style>
		<outline-style name="O"><outline-level-style level="1" num-format="1"/><outline-level-style level="2" num-format="1" display-levels="2"/></outline-style>
		<list-style name="L"><list-level-style-number level="1" num-format="1" num-suffix="." start-value="5"/>
			<list-level-style-number level="2" num-format="a" num-prefix="(" num-suffix=")"/></list-style></styles>`)
}

// short expands the brackets in a test's XML: {paragraph}, [item] and (cell).
var short = strings.NewReplacer("{", "<p>", "}", "</p>", "[", "<list-item>", "]", "</list-item>", "(", "<table-cell>", ")", "</table-cell>",
	"<tr>", "<table-row>", "<tr rows=", "<table-row number-rows-repeated=", "<tr v", "<table-row v", "</tr>", "</table-row>", " cols=", " number-columns-repeated=")

func TestOpenDocumentText(t *testing.T) {
	for _, c := range [][2]string{
		{"{\n a \n <span> b</span><s c='2'/>c}", "a b  c"},
		{"{a<span style-name='heir'>x<tab/></span><span style-name='loop'>b</span><annotation>{x}</annotation>}", "ab"},
		{"<tracked-changes>{x}</tracked-changes><section display='none'>{x}</section>{x<hidden-paragraph is-hidden='true'/>}{a}", "a"},
		{"{<hidden-text string-value='a'/><hidden-text is-hidden='true'>x</hidden-text><ruby><ruby-base>b</ruby-base><ruby-text>x</ruby-text></ruby>}", "ab"},
		{"{10<span style-name='up'>6</span> <span style-name='greek'>m</span>g <span style-name='old'>9</span>}", "10^6 µg ~~9~~"},
		{"{is<frame><object href='./Formula'/><desc>x</desc></frame>}", "is(a^2,b)"},
		{"{a<note><note-citation>1</note-citation><note-body>{n}</note-body></note><frame><text-box>{box}</text-box></frame>.}{b}", "a[1].\n\nbox\n\nb\n\n[1] n"},
		{"<h>a</h><h outline-level='2'>b</h><h style-name='bare'>c</h><h>d</h>", "1 a\n\n1.1 b\n\nc\n\n2 d"},
		{"<list style-name='L'>[{a}<list>[{b}]</list>]</list>{c}<list style-name='L' continue-numbering='true'>[<list>[{d}]</list>][{e}]</list>", "5. a\n(a) b\n\nc\n\n(b) d\n6. e"},
		{"<list style-name='L'>[{a}]</list><list style-name='L'>[{b}]<list-item start-value='9'>{c}</list-item>[{d}]</list>", "5. a\n5. b\n9. c\n10. d"},
		{"<p style-name='Preformatted_20_Text'>a</p><p style-name='Preformatted_20_Text'><s c='2'/>b</p>", "a\n  b"},
		{"<table><tr><table-cell number-columns-spanned='2'>{a}</table-cell><covered-table-cell/>({b})</tr><tr><covered-table-cell>{x}</covered-table-cell>({c})</tr></table>", "a\t\tb\n\tc"},
		{"<table><tr rows='2000000000'><table-cell cols='2000000000'>{a}</table-cell></tr></table>", "too large: over 16 MiB of text"},
	} {
		if got := textOf(OpenDocument, openDocument("<text>"+short.Replace(c[0])+"</text>")); got != c[1] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[1])
		}
	}
}

func TestOpenDocumentSheets(t *testing.T) {
	date := func(style, shown string) string {
		return "<table-cell style-name='" + style + "' date-value='2025-03-25'>{" + shown + "}</table-cell>"
	}
	for _, c := range [][2]string{
		{"<tr rows='2'><table-cell cols='2'/><table-cell cols='2'>{a}</table-cell></tr><tr rows='1000000'><table-cell cols='16384'/></tr>", "\t\ta\ta\n\t\ta\ta"},
		{"<table-column/><table-column visibility='collapse'/><tr>({a})({x})(<annotation>{x}</annotation>{b}{c})</tr><tr visibility='filter'>({x})</tr>", "a\tb c"},
		{"<table-row-group display='false'><tr>({x})</tr></table-row-group><tr><table-cell value='1.5'/></tr></table><table style-name='off'><tr>({x})</tr>", "1.5"},
		{"<tr visibility='collapse'><table-cell number-rows-spanned='2'>{a}</table-cell></tr><tr><covered-table-cell>{x}</covered-table-cell>({b})</tr>", "a\tb"},
		{"<tr>" + date("", "25/03/25 10:25") + date("ymd", "25-03-25") + date("dm", "25 Mar") + "</tr>", "25/03/2025 10:25\t2025-03-25\t25 Mar"},
		{"<tr rows='2000000000'><table-cell cols='2000000000'>{a}</table-cell></tr>", "too large: over 16 MiB of text"},
	} {
		got := textOf(OpenDocument, openDocument("<spreadsheet><table name='S'>"+short.Replace(c[0])+"</table></spreadsheet>"))
		if got = strings.TrimPrefix(got, "S\n\n"); got != c[1] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[1])
		}
	}
}

func TestOpenDocumentSlides(t *testing.T) {
	const pages = `<presentation><page style-name="off"><frame>{x}</frame></page><page>
		<frame><list style-name="L">[{a}]</list><list>[<list>[{b}]</list>]</list><list style-name="L">[{}][{c}]</list></frame>
		<g><frame class="title">{T}</frame></g><frame class="footer">{x}</frame><notes><frame class="notes">{n}</frame></notes></page></presentation>`
	doc, err := zipped.Read(openDocument(short.Replace(pages)), OpenDocument)
	if err != nil || doc.Text() != "T\n\n5. a\nb\n6. c\n\nn" || doc.Headline != "T" || doc.Blocks[0].Page != 2 {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func FuzzOpenDocument(f *testing.F) {
	f.Add(short.Replace("<text><list style-name='L'>[<h outline-level='99'>a</h>]</list><table><tr rows='3'>({a})</tr></table></text>"))
	f.Add(short.Replace("<spreadsheet><table><tr><table-cell cols='20000' number-columns-spanned='9'>{a}</table-cell>({b})</tr></table></spreadsheet>"))
	f.Fuzz(func(t *testing.T, body string) {
		file := openDocument(body)
		if got := textOf(OpenDocument, file); len(got) > 2*document.Allowance(len(file), document.MaxText) {
			t.Errorf("got %d bytes", len(got))
		}
	})
}

package html

import (
	"strings"
	"testing"
)

// expectBlocks compares all the blocks of each page, main text or not, parted by " | ".
func expectBlocks(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		var blocks []string
		for _, b := range read(t, "<body>"+c[0], Selectors{}).Blocks {
			blocks = append(blocks, b.Text)
		}
		if got := strings.Join(blocks, " | "); got != c[1] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[1])
		}
	}
}

func TestFormulasAreReadOnce(t *testing.T) {
	const math = `<math><semantics><mi>y</mi><annotation encoding="application/x-tex">x^2</annotation></semantics></math>`
	expectBlocks(t, [][2]string{
		{`so <span style="display: none">` + math + `</span><img alt="x^2"> holds`, "so x^2 holds"},
		{`<div style="display: none">` + math + `</div><img alt="x^2">`, "x^2"},
		{`<span>` + math + `</span><span aria-hidden=true><span>x</span>2</span>`, "x^2"},
		{`<mjx-math aria-hidden=true>x2</mjx-math><mjx-assistive-mml>` + math + `</mjx-assistive-mml>`, "x^2"},
		{`<span class=MathJax><nobr aria-hidden=true>x2</nobr><span>` + math + `</span></span><script type=math/tex>x^2</script>`, "x^2"},
		{`so <script type="math/tex; mode=display">x^2</script>`, "so x^2"},
		{`<math alttext="{\displaystyle a_{1}}"><mi>a</mi></math>`, "a_{1}"},
		{`<math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow> <mn>2</mn></mfrac></math>`, "(a+1)/2"},
		{`<math><mn>1</mn><mfrac><mn>3</mn><mn>4</mn></mfrac><mi>x</mi></math>`, "1 3/4 x"},
		{`<math><msqrt><msup><mn>10</mn><mn>6</mn></msup></msqrt></math>`, "√(10^6)"},
		{`<span aria-hidden=true>x2</span>`, "x2"},
	})
}

func TestTemplates(t *testing.T) {
	expectBlocks(t, [][2]string{
		{`<template><p>no</p></template>yes`, "yes"},
		{`<div><template shadowrootmode=open><style>p{}</style><p>a</p></template></div>`, "a"},
		{`<x-y><template shadowrootmode=open><h2><slot name=t>no</slot></h2><slot></slot><p>c</p></template><p>b</p><b slot=t>a</b></x-y>`, "a | b | c"},
		{`<x-y><template shadowrootmode=open><slot>fallback</slot></template> </x-y>`, "fallback"},
	})
	doc := read(t, `<template><meta name=robots content=noindex><title>no</title><a href=x>x</a></template>`, Selectors{})
	if doc.NoIndex || doc.Title != "" || len(doc.Links) > 0 {
		t.Errorf("an inert template gave %+v", doc)
	}
}

func TestRaisedAndLoweredText(t *testing.T) {
	expectBlocks(t, [][2]string{
		{`10<sup>6</sup> 10<sup>−3</sup> 2<sup>n</sup> 2<sup>n+1</sup> m<sup>2</sup>`, "10^6 10^−3 2^n 2^(n+1) m^2"},
		{`1<sup>st</sup> 2<sup>e</sup> M<sup>me</sup> Go<sup>®</sup> <sup>14</sup>C`, "1st 2e Mme Go® 14C"},
		{`1990<sup><a href=#n>3</a></sup> 1991<a href=#n><sup>4</sup></a> 1992<sup><a href=#n>[5]</a></sup>`, "1990[3] 1991[4] 1992[5]"},
		{`H<sub>2</sub>O 101<sub>2</sub>`, "H2O 101_2"},
	})
}

func TestMarksAreLeftOut(t *testing.T) {
	expectBlocks(t, [][2]string{
		{`a <span hidden>no</span><span hidden=until-found>b</span>`, "a b"},
		{`<h2>Leben<span class=x><span>[</span><a href="/w?s=1">Bearbeiten</a> | <a href="/w?s=2">Quelltext</a><span>]</span></span></h2>`, "Leben"},
		{`<h2>Life</h2><span class=x><a href="/w?action=edit&section=1">edit</a></span>`, "Life"},
		{`size <span class=x>[<a href="/w?action=edit">edit</a>]</span>`, "size"},
		{`see <span class=x>[<a href=/rfc>RFC 9110</a>]</span>`, "see [RFC 9110]"},
		{`<h2><a href=#a>#</a>A<a href=/p#a>¶</a><a href=#a>🔗</a><a href=#a>&#x200b;</a></h2>`, "A"},
		{`<a href=#a>++</a> <a href=#a>§ 3</a> <a href=#a>∀</a> <a href=/a>§</a> <code><a href=#a>#</a></code>`, "++ § 3 ∀ § #"},
		{`<table><tr><td>gzip<td><a href=#a>✓</a></table>`, "gzip\t✓"},
		{`&#xf015; hy&shy;phen&#x200b;ate ไป&#x200b;มา`, "hyphenate ไป\u200bมา"},
		{`<span class=material-symbols-outlined>home</span><mat-icon>menu</mat-icon><i aria-hidden=true>done</i>a`, "a"},
		{`<span class=lexicon>word</span> <span class=icon>Two words</span>`, "word Two words"},
	})
}

func TestButtons(t *testing.T) {
	expectBlocks(t, [][2]string{
		{`<h3><button>Delivery</button></h3><button aria-expanded=false>Returns</button>`, "Delivery | Returns"},
		{`<button role=tab>linux</button><button role=tab>mac</button>`, "linux mac"},
		{`<button>Is it free?</button>`, "Is it free?"},
		{`<h3>A<button>Copy</button></h3><button aria-expanded=false aria-haspopup=true>Menu</button>`, "A"},
	})
}

func TestInlineSiblings(t *testing.T) {
	expectBlocks(t, [][2]string{
		{`<a href=a>red</a><a href=b>green</a>`, "red green"},
		{`<span>Weight</span><span>12</span><span>Colour</span><b>Red</b>`, "Weight 12 Colour Red"},
		{`<span class=tag>inline</span><span class=tag>static</span>`, "inline static"},
		{`<span>sinf</span><span>sinl</span> <span lang=en>spell</span><span lang=en>ing</span>`, "sinf sinl spelling"},
		{`a<span style="display: block">b</span>c<img>d<label>e</label>.`, "a b c d e."},
		{`<span class=cap>T</span><span class=rest>here</span> <span>wo</span><span>rd</span> <b>1</b><b>0</b>`, "There word 10"},
		{`<code><span>get</span><span>Name</span></code> <span>東京</span><span>大学</span>`, "getName 東京大学"},
	})
}

func TestLineNumbers(t *testing.T) {
	expectBlocks(t, [][2]string{
		{"<table><tr><td><div><pre>9\n10</pre></div><td><div><pre>a\n b</pre></div></table>", "a\n b"},
		{"<pre><span class=linenos>1</span>a\n<span class=linenos>2</span> b</pre>", "a\n b"},
		{"<pre><span style='user-select: none'>1</span>a\n<a href=#2>2</a>b</pre>", "a\nb"},
		{"<div><a id=l1></a><span class=lineno> 1</span>int a;</div>", "int a;"},
		{"<pre><span class=mi>1</span> a\n<span class=mi>2</span> b</pre><pre>1\n2</pre>", "1 a\n2 b | 1\n2"},
		{"<pre class=line-numbers>1 + 2</pre>", "1 + 2"},
	})
}

func TestCellsKeepTheirColumns(t *testing.T) {
	expectBlocks(t, [][2]string{
		{`<table><tr><th><th>B<th>C<tr><td colspan=2>Total<td>3<tr><td><td><td>4</table>`, "\tB\tC | Total\t\t3 | \t\t4"},
		{`<table><tr><td rowspan=3>a<td>b<tr><td>c<tbody><tr><td>d<td>e</table>`, "a\tb | \tc | d\te"},
		{`<table><tr><td rowspan=0>a<td>b<tr><td>c<tr><td>d</table>`, "a\tb | \tc | \td"},
		{`<table><tr><td><td>Beside a margin</table>`, "Beside a margin"},
	})
}

func TestIconsInCells(t *testing.T) {
	const row = `<table><tr><td>Log<td>`
	expectBlocks(t, [][2]string{
		{row + `<svg aria-label=Yes></svg><td><svg><title>No</title></svg><td><img alt=Partly src=p.png>`, "Log\tYes\tNo\tPartly"},
		{row + `<i class="fa fa-check"></i><td><i class="bi bi-x"></i><td><i class=star></i><span class=sr-only>Extra</span>`, "Log\t✓\t✗\tExtra"},
		{row + `<img alt=Flag src=f.png> Peru<td><a href=/e><svg aria-label=Edit></svg></a>`, "Log\tPeru"},
		{row + `<input type=checkbox checked disabled><td><input type=checkbox name=pick>`, "Log\t[x]"},
	})
}

func TestCodeWithoutPre(t *testing.T) {
	const want = "if a:\n  b()\n\nc"
	expectBlocks(t, [][2]string{
		{"<code style='white-space: pre'>" + want + "</code>", want},
		{"<div class=box><code>" + want + "</code></div>", want},
		{"<div style='white-space:pre'><div>if a:</div><div>&nbsp; b()</div><br><div>c</div></div>", want},
		{"<div class=fragment>\n<div class=line>if a:</div>\n<div class=line>  b()</div>\n<div class=line> </div><div class=line>c</div></div>", want},
		{"<table><tr><td class=line-num>1<td>if a:<tr><td class=line-num>2<td>  b()<tr><td class=line-num>3<td><tr><td class=line-num>4<td>c</table>", want},
		{"<table><tr><td data-line-number=1></td> <td> <code>a\n</code> </td><tr><td data-line-number=2></td> <td><code> b\n</code></table>", "a\n b"},
		{"<table><tr><td>1<td><code>a</code><tr><td>2<td><code>b</code></table>", "1\ta | 2\tb"},
		{"<p style='white-space: pre-wrap'>a  <code>b\n c</code>", "a b c"},
	})
}

func TestEncodedAddresses(t *testing.T) {
	const page = `<p>Ask <a href="/cdn-cgi/l/email-protection#01604163"><span data-cfemail=01604163>[email protected]</span></a>`
	if doc := read(t, page, Selectors{}); doc.Text() != "Ask a@b" || doc.Links[0].URL != "mailto:a@b" {
		t.Errorf("got %q, %v", doc.Text(), doc.Links)
	}
}

func TestStruckTextIsMarked(t *testing.T) {
	for page, want := range map[string]string{
		`<p><s>12 <b>€</b> </s>9 €`:                                 "~~12 €~~ 9 €",
		`<p style="text-decoration: line-through">a<p>b<del></del>`: "~~a~~\n\nb",
		`<del><p>a<p>b</p></del><p><s>c</s><s>d</s>`:                "~~a~~\n\n~~b~~\n\n~~cd~~",
		`<p class="strike-news hover:line-through">a`:               "a",
	} {
		if got := read(t, page, WholeBody()).Text(); got != want {
			t.Errorf("%s: got %q, want %q", page, got, want)
		}
	}
}

func TestWholeBodyLeavesOutWhatIsHidden(t *testing.T) {
	for page, want := range map[string]string{
		`<p>a<p hidden>x`: "a",
		`<div style="DISPLAY: none"><h1>x</h1><p>x</div><p>a`:     "a",
		`<p>a <span style="mso-hide:all">x</span> b`:              "a b",
		`<table><tr><td>a<td>b<tr hidden><td>x<td>x</table>`:      "a\tb",
		`<table><tr><td>a<td style="display:none">x<td>b</table>`: "a\tb",
		`<p>a<p hidden="until-found">b`:                           "a\n\nb",
		`<p hidden>x`:                                             "",
	} {
		if got := read(t, page, WholeBody()).Text(); got != want {
			t.Errorf("%s: got %q, want %q", page, got, want)
		}
	}
}

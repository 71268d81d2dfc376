package verdict

import (
	"regexp"
	"strings"
)

// These lists hold for all languages at once, since a word that is taken for more than it is can only
// keep a page. In a language that they lack, a negation or a number in words is an ordinary word.
var (
	negations = setOf(`not no never none nor neither cannot without nothing nobody
		nicht kein keine keinen keiner keinem nie niemals ohne   ne pas non jamais aucun aucune sans   nunca ningún ninguna
		não nem sem senza   niet geen nooit zonder   inte ikke ej   не нет ни без   değil   tidak bukan   không
		لا لم لن ليس   לא אין   नहीं   안 못   不 没 沒 无 無 未 非 勿`)

	numberWords = setOf(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
		seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion
		half twice first second third fourth fifth
		zwei drei vier fünf sechs sieben acht neun zehn zwölf   deux trois quatre cinq sept huit neuf dix douze
		dos tres cuatro cinco seis siete ocho nueve diez doce   два три четыре пять шесть семь восемь девять десять
		零 一 二 两 三 四 五 六 七 八 九 十 百 千 万 萬 亿 億 壹 贰 叁 肆 伍 陆 柒 捌 玖 拾`)

	// signs change what a number or name says when they are added to it. Other symbols are often lost in copying.
	signs = setOf(`+ ++ -- ± ! ¬ # < > <= >= ≤ ≥ ≠`)

	// negatingPrefixes make a word its opposite.
	negatingPrefixes = setOf(`un in im il ir non dis`)

	// counters is the one list that lets a page be dropped, so it has only what says nothing about a page's subject.
	counters = regexp.MustCompile(`(?i)\d ?k? (?:views?|comments?|replies|likes|reads|min(?:ute)?s? read|\pL+ ago)\b|` +
		`\b(?:views|comments|replies|likes|hits|visitors?|updated|posted|modified|edited|generated|retrieved|printed)\b\D{0,30}\d`)
)

// These give what is written in several ways one spelling. The first two apply before a text is cut into tokens.
var (
	dashes      = newReplacer("‐", "-", "‑", "-", "‒", "-", "–", "-", "−", "-")
	longSymbols = newReplacer("+/-", "±", ">/=", "≥", "</=", "≤", "> or =", "≥", "< or =", "≤")
	spellings   = newReplacer("≥", ">=", "≤", "<=", "≠", "!=", "×", "x", "·", ".", ",", ".", "'", "", "’", "", "degrees", "", "degree", "",
		"α", "alpha", "β", "beta", "γ", "gamma", "δ", "delta", "κ", "kappa", "μ", "mu", "micro", "mu")
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

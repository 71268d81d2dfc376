package office

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// Number formats (ECMA-376 part 1, section 17.18.59) that count by an alphabet go on with "aa", "bb" after its
// end. Those that count by a series go on in digits.
var (
	alphabets = map[string]string{
		"lowerLetter": "abcdefghijklmnopqrstuvwxyz", "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
		"russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя", "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
		"chicago": "*†‡§",
	}
	series = map[string]string{
		"decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳", "decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
		"decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
		"ideographTraditional": "甲乙丙丁戊己庚辛壬癸", "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
		"aiueoFullWidth": "アイウエオカキクケコサシスセソタチツテトナニヌネノ", "irohaFullWidth": "イロハニホヘトチリヌルヲワカヨタレソツネナラム",
		"ganada": "가나다라마바사아자차카타파하", "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
		"hebrew1": "אבגדהוזחטי", "hebrew2": "אבגדהוזחטיכלמנסעפצקרשת",
		"arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي", "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
	}
)

// wordNumeral writes a number in a format of Word's, or in digits. The formats in words are among the latter,
// since their language is not known.
func wordNumeral(n int, format string) string {
	const mostRepeats = 30
	alphabet, signs := []rune(alphabets[format]), []rune(series[format])
	switch {
	case n > 0 && n <= mostRepeats*len(alphabet):
		return strings.Repeat(string(alphabet[(n-1)%len(alphabet)]), 1+(n-1)/len(alphabet))
	case n > 0 && n <= len(signs):
		return string(signs[n-1])
	}
	switch format {
	case "none", "bullet":
		return ""
	case "lowerRoman":
		return document.Numeral(n, "i")
	case "upperRoman":
		return document.Numeral(n, "I")
	case "decimalZero":
		return fmt.Sprintf("%02d", n)
	case "chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCounting", "taiwaneseCountingThousand":
		return hanNumeral(n)
	}
	return strconv.Itoa(n)
}

// hanNumeral writes the numbers below 100, on which Chinese and Japanese agree.
func hanNumeral(n int) string {
	digits := []string{"", "一", "二", "三", "四", "五", "六", "七", "八", "九"}
	switch {
	case n < 1 || n > 99:
		return strconv.Itoa(n)
	case n < 10:
		return digits[n]
	case n < 20:
		return "十" + digits[n%10]
	}
	return digits[n/10] + "十" + digits[n%10]
}

package office

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A section of a number format is a row of places for digits, with signs and words between them. A place is
// "0", which always shows a digit, or "#" or "?", which show only those that count.

type pieceKind int

const (
	literalPiece pieceKind = iota
	digitPiece
	pointPiece
	exponentPiece
	slashPiece
	generalPiece
)

type formatPiece struct {
	kind pieceKind
	text string
}

type formatPieces []formatPiece

func (p formatPieces) index(kind pieceKind) int {
	return slices.IndexFunc(p, func(piece formatPiece) bool { return piece.kind == kind })
}

// places returns the places for digits, such as "##0".
func (p formatPieces) places() string {
	var places []byte
	for _, piece := range p {
		if piece.kind == digitPiece {
			places = append(places, piece.text...)
		}
	}
	return string(places)
}

// keptDigits is how many digits of a number Excel keeps.
const keptDigits = 15

// general writes a number that has no format.
func general(n float64) string {
	const smallest = 1e-9 // without an exponent
	text := strconv.FormatFloat(n, 'G', keptDigits, 64)
	if n < 1 && n >= smallest {
		rounded, _ := strconv.ParseFloat(text, 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return text
}

// rounded returns the digits on both sides of the point, without a leading zero. It rounds the decimal number
// that was typed, so that 2.675 is 2.68.
func rounded(n float64, decimals int) (whole, fraction string) {
	exact, ok := new(big.Rat).SetString(strconv.FormatFloat(n, 'e', keptDigits-1, 64))
	if !ok {
		return general(n), strings.Repeat("0", decimals)
	}
	whole, fraction, _ = strings.Cut(exact.FloatString(decimals), ".")
	return strings.TrimPrefix(whole, "0"), fraction
}

// digits writes a number that is not negative.
func (s formatSection) digits(n float64) string {
	n *= math.Pow10(s.scale)
	p := s.pieces
	if i := p.index(generalPiece); i >= 0 {
		return p[:i].fill("", false) + general(n) + p[i+1:].fill("", false)
	}
	if i := p.index(slashPiece); i >= 0 {
		return s.fraction(n, i)
	}
	if i := p.index(exponentPiece); i >= 0 {
		return scientific(n, p[:i], p[i].text, p[i+1:])
	}
	if p.index(digitPiece) < 0 {
		return p.fill("", false)
	}
	return p.decimal(n, s.isGrouped)
}

func (p formatPieces) cutAtPoint() (whole, fraction formatPieces) {
	if i := p.index(pointPiece); i >= 0 {
		return p[:i], p[i+1:]
	}
	return p, nil
}

func (p formatPieces) decimal(n float64, isGrouped bool) string {
	before, after := p.cutAtPoint()
	places := after.places()
	whole, fraction := rounded(n, len(places))
	fraction = fraction[:max(len(strings.TrimRight(fraction, "0")), strings.LastIndexByte(places, '0')+1)]
	text := before.fill(whole, isGrouped)
	if fraction != "" {
		text += "."
	}
	for _, piece := range after {
		if piece.kind != digitPiece {
			text += piece.text
		} else if fraction != "" {
			text, fraction = text+fraction[:1], fraction[1:]
		}
	}
	return text
}

// fill puts the digits of a whole number into the places, from the right. The first place takes all that are left.
func (p formatPieces) fill(digits string, isGrouped bool) string {
	first := p.index(digitPiece)
	if first < 0 {
		p, first = append(slices.Clip(p), formatPiece{kind: digitPiece, text: "#"}), len(p)
	}
	var backwards []string
	written := 0
	for i, piece := range slices.Backward(p) {
		if piece.kind != digitPiece {
			backwards = append(backwards, piece.text)
			continue
		}
		if digits == "" && piece.text == "0" {
			digits = "0"
		}
		for isDue := true; isDue && digits != ""; isDue = i == first {
			if isGrouped && written > 0 && written%3 == 0 {
				backwards = append(backwards, ",")
			}
			backwards, digits = append(backwards, digits[len(digits)-1:]), digits[:len(digits)-1]
			written++
		}
	}
	slices.Reverse(backwards)
	return strings.Join(backwards, "")
}

// scientific writes 1.5E+03. With places such as "##0", the exponent is a multiple of their number.
func scientific(n float64, mantissa formatPieces, sign string, after formatPieces) string {
	before, decimals := mantissa.cutAtPoint()
	width := max(len(before.places()), 1)
	step := 1
	digits, power, _ := strings.Cut(strconv.FormatFloat(n, 'e', keptDigits-1, 64), "e")
	magnitude := numberOr(power, 0)
	exponent := magnitude - (width - 1)
	if strings.Contains(before.places(), "#") || n == 0 {
		step, exponent = width, magnitude-(magnitude%width+width)%width
	}
	n, _ = strconv.ParseFloat(digits+"e"+strconv.Itoa(magnitude-exponent), 64)
	if whole, _ := rounded(n, len(decimals.places())); len(whole) > width { // 9.999 has become 10.00.
		n, exponent = n/math.Pow10(step), exponent+step
	}
	if sign = strings.TrimSuffix(sign, "-"); exponent < 0 {
		sign, exponent = sign[:1]+"-", -exponent
	}
	return mantissa.decimal(n, false) + sign + after.fill(strconv.Itoa(exponent), false)
}

// fraction writes 1 1/2, or 3/2 if there are no places for a whole part. The denominator is given, or else
// the best that fits its places.
func (s formatSection) fraction(n float64, slash int) string {
	const mostPlaces = 4
	p := s.pieces
	from, to, given := slash, slash+1, ""
	for from > 0 && p[from-1].kind == digitPiece {
		from--
	}
	for ; to < len(p) && len(p[to].text) == 1 && strings.ContainsAny(p[to].text, "0123456789#?"); to++ {
		given += p[to].text
	}
	whole := 0.0
	if p[:from].index(digitPiece) >= 0 {
		whole, n = math.Modf(n)
	}
	denominator := float64(numberOr(given, 0))
	if denominator == 0 {
		miss := func(d float64) float64 { return math.Abs(math.Round(n*d)/d - n) }
		denominator = 1
		for d, limit := 2.0, math.Pow10(min(len(given), mostPlaces)); d < limit; d++ {
			if miss(d) < miss(denominator) {
				denominator = d
			}
		}
	}
	numerator := math.Round(n * denominator)
	part := general(numerator) + "/" + general(denominator)
	digits, _ := rounded(whole, 0)
	if p[:from].index(digitPiece) >= 0 && (numerator == 0 || numerator == denominator) {
		return strings.TrimRight(p[:from].fill(strconv.FormatFloat(whole+numerator/denominator, 'f', 0, 64), s.isGrouped), " -") + p[to:].fill("", false)
	}
	return strings.TrimLeft(p[:from].fill(digits, s.isGrouped), " ") + part + p[to:].fill("", false)
}

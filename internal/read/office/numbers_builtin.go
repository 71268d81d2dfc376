package office

// builtInCodes are the formats that a file names by id alone (ECMA-376 part 1, section 18.8.30). Where Excel
// takes the order of a date from the reader's country, they have ISO 8601.
var builtInCodes = map[int]string{
	1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)", 7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)",
	14: isoDate, 15: "d-mmm-yyyy", 16: "d-mmm", 17: "mmm-yyyy", 22: isoDate + " hh:mm",
	18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "hh:mm", 21: "hh:mm:ss", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0",
	37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)", 48: "##0.0E+0",
	41: `#,##0;(#,##0);"-"`, 42: `$#,##0;$(#,##0);$-`, 43: `#,##0.00;(#,##0.00);"-"`, 44: `$#,##0.00;$(#,##0.00);$-`,
	32: "hh:mm", 33: "hh:mm:ss",
	59: "0", 60: "0.00", 61: "#,##0", 62: "#,##0.00", 67: "0%", 68: "0.00%", 69: "# ?/?", 70: "# ??/??", // Thai
}

const isoDate = "yyyy-mm-dd"

func builtInFormat(id int) numberFormat {
	if code, ok := builtInCodes[id]; ok {
		return parseNumberFormat(code)
	}
	// These are dates in one East Asian country, and may be times in another.
	return numberFormat{isLocal: 27 <= id && id <= 36 || 50 <= id && id <= 58 || 71 <= id && id <= 81}
}

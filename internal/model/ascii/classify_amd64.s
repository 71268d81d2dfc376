//go:build !purego

#include "textflag.h"

// Every amd64 processor has SSE2. It compares bytes as signed, so a range is first moved to start at -128.

#define SPREAD(value, register) \
	MOVQ       $(value*0x0101010101010101), CX \
	MOVQ       CX, register                    \
	PUNPCKLQDQ register, register

// SIXTEEN shifts the bits of sixteen bytes into AX (alphanumeric) and BX (foreign).
#define SIXTEEN(at) \
	MOVOU    at(SI), X0 \
	PMOVMSKB X0, DX     \
	MOVO     X0, X1     \
	POR      X8, X0     \
	PADDB    X9, X0     \
	PCMPGTB  X10, X0    \
	PADDB    X11, X1    \
	PCMPGTB  X12, X1    \
	PAND     X1, X0     \
	PMOVMSKB X0, CX     \
	XORL     $0xffff, CX \
	SHLQ     $16, AX    \
	SHLQ     $16, BX    \
	ORQ      CX, AX     \
	ORQ      DX, BX

// func Classify(window *[Window]byte) (alphanumeric, foreign uint64)
TEXT ·Classify(SB), NOSPLIT, $0-24
	MOVQ window+0(FP), SI
	SPREAD(0x20, X8)  // makes a letter lower case
	SPREAD(0x1f, X9)  // moves a to -128
	SPREAD(0x99, X10) // where z is then
	SPREAD(0x50, X11) // moves 0 to -128
	SPREAD(0x89, X12) // where 9 is then
	SIXTEEN(48)
	SIXTEEN(32)
	SIXTEEN(16)
	SIXTEEN(0)
	MOVQ AX, alphanumeric+8(FP)
	MOVQ BX, foreign+16(FP)
	RET

// The AVX2 twins of portable.go. They borrow the floating-point unit for square roots and one
// division, only where the truncated result provably equals the integer one.

#include "go_asm.h"
#include "textflag.h"

#define CONST(name, value) DATA name<>(SB)/4, $value; GLOBL name<>(SB), RODATA|NOPTR, $4
#define SPLAT(name, y) VPBROADCASTD name<>(SB), y

CONST(gone, 0x80008000)
CONST(far, const_Far)
CONST(edge, const_Edge)
CONST(toSpot, 0x100020)     // centre*Quarter + Quarter/2
CONST(one, 1)
CONST(halfQuarter, 32)
CONST(aboveLane, 0xfffffff8)
CONST(round11, 0x400)
CONST(round12, 0x800)
CONST(float2p23, 0x4b000000)

DATA lanes<>+0(SB)/8, $0x0000000100000000
DATA lanes<>+8(SB)/8, $0x0000000300000002
DATA lanes<>+16(SB)/8, $0x0000000500000004
DATA lanes<>+24(SB)/8, $0x0000000700000006
GLOBL lanes<>(SB), RODATA|NOPTR, $32

// Byte shuffles that copy the low half of each spot over its high half, and that swap the halves.
DATA bothLow<>+0(SB)/8, $0x0504050401000100
DATA bothLow<>+8(SB)/8, $0x0d0c0d0c09080908
GLOBL bothLow<>(SB), RODATA|NOPTR, $16
DATA swapped<>+0(SB)/8, $0x0504070601000302
DATA swapped<>+8(SB)/8, $0x0d0c0f0e09080b0a
GLOBL swapped<>(SB), RODATA|NOPTR, $16

// In these kernels DI points at the Rows, and AX is the byte offset of the group in a column.
#define LOAD(column, y)  MOVQ (column)(DI), R8; VMOVDQU (R8)(AX*1), y
#define STORE(y, column) MOVQ (column)(DI), R8; VMOVDQU y, (R8)(AX*1)
#define ADD(y, column)   MOVQ (column)(DI), R8; VPADDD (R8)(AX*1), y, y; VMOVDQU y, (R8)(AX*1)

// FOLD leaves op over all eight lanes of y in each lane of its lower half x. It uses X15.
#define FOLD(op, y, x) \
	VEXTRACTI128 $1, y, X15; op X15, x, x; \
	VPSHUFD $0x4e, x, X15;   op X15, x, x; \
	VPSHUFD $0xb1, x, X15;   op X15, x, x

// func packAVX2(r *Rows, first, end int)
TEXT ·packAVX2(SB), NOSPLIT, $0-24
	MOVQ r+0(FP), DI
	MOVQ first+8(FP), AX
	MOVQ end+16(FP), BX
	SHLQ $5, AX
	SHLQ $5, BX
	VPXOR Y10, Y10, Y10
	SPLAT(edge, Y11)
	VPSUBD Y11, Y10, Y12
	SPLAT(toSpot, Y13)
	SPLAT(gone, Y14)
	JMP  test

#define QUARTERS(column, y) \
	LOAD(column, y); VPMINSD Y11, y, y; VPMAXSD Y12, y, y; VMOVDQU y, (R8)(AX*1); \
	VPADDD Y13, y, y; VPSRLD $6, y, y

group:
	QUARTERS(Rows_X, Y0)
	QUARTERS(Rows_Y, Y1)
	VPSLLD    $16, Y1, Y1
	VPOR      Y1, Y0, Y0
	LOAD(Rows_Radius, Y1)
	VPCMPEQD  Y14, Y1, Y2
	VPBLENDVB Y2, Y14, Y0, Y0 // spots
	VPANDN    Y1, Y2, Y1      // radii, 0 where gone
	STORE(Y0, Rows_Spots)
	VPSUBUSW  Y1, Y0, Y2
	STORE(Y2, Rows_Bodies+Boxes_Lo)
	VPADDSW   Y1, Y0, Y2
	STORE(Y2, Rows_Bodies+Boxes_Hi)
	LOAD(Rows_Fate, Y1)
	VPCMPGTD  Y10, Y1, Y1
	VPBLENDVB Y1, Y0, Y14, Y0
	STORE(Y0, Rows_Marks)
	ADDQ      $32, AX

test:
	CMPQ AX, BX
	JLT  group
	VZEROUPPER
	RET

// func boundAVX2(inner, outer *Boxes, first, end int)
TEXT ·boundAVX2(SB), NOSPLIT, $0-32
	MOVQ inner+0(FP), DI
	MOVQ outer+8(FP), SI
	MOVQ Boxes_Lo(SI), R9
	MOVQ Boxes_Hi(SI), R10
	MOVQ first+16(FP), CX
	JMP  test

group:
	MOVQ  CX, AX
	SHLQ  $5, AX
	LOAD(Boxes_Lo, Y0)
	FOLD(VPMINUW, Y0, X0)
	VMOVD X0, (R9)(CX*4)
	LOAD(Boxes_Hi, Y1)
	FOLD(VPMAXSW, Y1, X1)
	VMOVD X1, (R10)(CX*4)
	INCQ  CX

test:
	CMPQ CX, end+24(FP)
	JLT  group
	VZEROUPPER
	RET

// func selectAVX2(b *Boxes, groups []int32, query Box, limit int32, out []int32) int
TEXT ·selectAVX2(SB), NOSPLIT, $0-80
	MOVQ b+0(FP), DI
	MOVQ Boxes_Lo(DI), R8
	MOVQ Boxes_Hi(DI), R9
	MOVQ groups_base+8(FP), SI
	MOVQ groups_len+16(FP), CX
	MOVQ out_base+48(FP), DI
	LEAQ ·setLanes(SB), R10
	LEAQ query+32(FP), AX
	VPBROADCASTD (AX), Y10
	VPBROADCASTD 4(AX), Y11
	VPBROADCASTD 8(AX), Y12
	VPCMPEQD Y13, Y13, Y13
	VPSUBD Y13, Y12, Y12 // limit + 1
	LEAQ (SI)(CX*4), SI  // CX counts up to 0
	NOTQ CX
	VPXOR Y13, Y13, Y13
	XORQ BX, BX
	JMP  test

group:
	MOVL         (SI)(CX*4), AX
	SHLQ         $5, AX
	VMOVDQU      (R8)(AX*1), Y0
	VPSUBSW      Y11, Y0, Y0
	VPSUBSW      (R9)(AX*1), Y10, Y1
	VPMAXSW      Y1, Y0, Y0
	VPMAXSW      Y13, Y0, Y0
	VPMADDWD     Y0, Y0, Y0
	VPCMPGTD     Y0, Y12, Y0
	VMOVMSKPS    Y0, DX
	VPBROADCASTD (SI)(CX*4), Y1
	VPSLLD       $3, Y1, Y1
	LEAL         (DX*4), AX
	VPADDD       (R10)(AX*8), Y1, Y0
	VMOVDQU      Y0, (DI)(BX*4)
	POPCNTL      DX, DX
	ADDQ         DX, BX

test:
	INCQ CX
	JNE  group
	MOVQ BX, ret+72(FP)
	VZEROUPPER
	RET

// func closestAVX2(marks []Spot, groups []int32, from Spot, list *Shortlist) int
TEXT ·closestAVX2(SB), NOSPLIT, $0-72
	MOVQ marks_base+0(FP), R8
	MOVQ groups_base+24(FP), SI
	MOVQ groups_len+32(FP), CX
	LEAQ from+48(FP), AX
	VPBROADCASTD (AX), Y10
	SPLAT(far, Y4)          // the least squared distance in each lane,
	VPCMPEQD Y5, Y5, Y5     // its group
	SPLAT(gone, Y6)         // and its spot
	JMP  test

group:
	MOVL         (SI), AX
	SHLQ         $5, AX
	VMOVDQU      (R8)(AX*1), Y0
	VPBROADCASTD (SI), Y3
	VPSUBSW      Y0, Y10, Y1
	VPMADDWD     Y1, Y1, Y1
	VPCMPGTD     Y1, Y4, Y2
	VPMINSD      Y1, Y4, Y4
	VPBLENDVB    Y2, Y3, Y5, Y5
	VPBLENDVB    Y2, Y0, Y6, Y6
	ADDQ         $4, SI

test:
	DECQ CX
	JGE  group

	MOVQ         list+56(FP), DI
	VPSRAD       $31, Y5, Y0
	VPSLLD       $3, Y5, Y5
	VPADDD       lanes<>(SB), Y5, Y5
	VPOR         Y0, Y5, Y5
	VMOVDQU      Y5, Shortlist_Rows(DI)
	VMOVDQU      Y6, Shortlist_Spots(DI)
	VMOVDQA      Y4, Y0
	FOLD(VPMINSD, Y0, X0)
	VPBROADCASTD X0, Y0
	VPCMPEQD     Y4, Y0, Y0
	VMOVMSKPS    Y0, AX
	BSFL         AX, AX
	MOVQ         AX, ret+64(FP)
	VZEROUPPER
	RET

// func steerAVX2(r *Rows, first, end int, c *Course) bool
TEXT ·steerAVX2(SB), NOSPLIT, $0-33
	MOVQ r+0(FP), DI
	MOVQ first+8(FP), CX
	MOVQ c+24(FP), SI
	MOVL Course_Facing(SI), DX
	MOVL DX, BX
	ROLL $16, BX
	NEGW BX
	VMOVD BX, X13
	VPBROADCASTD X13, Y13               // a quarter turn from Facing
	VPBROADCASTD Course_Facing(SI), Y12
	SPLAT(aboveLane, Y11)
	SPLAT(one, Y10)
	VPXOR Y14, Y14, Y14
	VPXOR Y9, Y9, Y9                    // any move
	JMP  test

#define CONSIDER(place) \
	VPBROADCASTD (Shortlist_Spots+4*place)(SI), Y2; VPBROADCASTD lanes<>+4*place(SB), Y3; \
	VPSUBSW Y2, Y0, Y2; VPMADDWD Y2, Y2, Y2; VPAND Y11, Y2, Y2; VPOR Y3, Y2, Y2; VPMINUD Y2, Y1, Y1

// MARK stores a bit for each lane that is set in y and not in unless.
#define MARK(unless, y, column) VPANDN y, unless, unless; VMOVMSKPS unless, BX; MOVQ (column)(DI), R8; MOVB BX, (R8)(CX*1)

// MOVE adds offset*move/span to a column, given the inverse of span in Y3 and the move in Y4.
#define MOVE(offset, column) \
	VPMULLD Y3, offset, offset; SPLAT(round11, Y7); VPADDD Y7, offset, offset; VPSRAD $11, offset, offset; \
	VPMULLD Y4, offset, offset; SPLAT(round12, Y7); VPADDD Y7, offset, offset; VPSRAD $12, offset, offset; \
	ADD(offset, column)

group:
	MOVQ     CX, AX
	SHLQ     $5, AX
	LOAD(Rows_Spots, Y0)
	VPCMPEQD Y1, Y1, Y1
	CONSIDER(0); CONSIDER(1); CONSIDER(2); CONSIDER(3)
	CONSIDER(4); CONSIDER(5); CONSIDER(6); CONSIDER(7)
	VPERMD   Shortlist_Spots(SI), Y1, Y2
	VPERMD   Shortlist_Rows(SI), Y1, Y1
	LOAD(Rows_Reach, Y6)
	VPOR     Y6, Y2, Y8
	VPSRAD   $31, Y8, Y8 // idle: unarmed, or the target is Gone
	VPOR     Y8, Y1, Y1
	STORE(Y1, Rows_Target)
	VPSUBW   Y0, Y2, Y0
	VPANDN   Y0, Y8, Y0  // the offset to the target
	TESTL    DX, DX
	JNE      square

	// The float root is within 1 of the integer one, and is corrected both ways.
	VPMADDWD   Y0, Y0, Y1
	VCVTDQ2PS  Y1, Y3
	VSQRTPS    Y3, Y3
	VCVTTPS2DQ Y3, Y3
	VPMULLD    Y3, Y3, Y2
	VPSUBD     Y2, Y1, Y1
	VPADDD     Y3, Y3, Y2
	VPCMPGTD   Y2, Y1, Y2
	VPSUBD     Y2, Y3, Y3
	VPSRAD     $31, Y1, Y1
	VPADDD     Y1, Y3, Y3
	JMP        measured

square:
	VPMADDWD Y12, Y0, Y1
	VPMADDWD Y13, Y0, Y2
	VPABSD   Y1, Y1
	VPABSD   Y2, Y2
	VPMAXSD  Y1, Y2, Y3
	VPSRLD   $14, Y3, Y3

measured:
	STORE(Y3, Rows_Span)
	VPSUBD       Y6, Y3, Y4
	VPSLLD       $6, Y4, Y4 // gap
	LOAD(Rows_Pace, Y5)
	VPBROADCASTD Course_Steps(SI), Y1
	VPMULLD      Y1, Y5, Y5 // stride
	VPANDN       Y4, Y8, Y4
	VPCMPGTD     Y14, Y4, Y7 // out of range
	VPOR         Y7, Y8, Y1
	LOAD(Rows_Ready, Y2)
	VPBROADCASTD Course_Until(SI), Y6
	VPCMPGTD     Y2, Y6, Y2
	MARK(Y1, Y2, Rows_Due)
	VPBROADCASTD Course_Lead(SI), Y1
	VPADDD       Y5, Y1, Y1
	VPCMPGTD     Y1, Y4, Y1
	MARK(Y1, Y7, Rows_Arriving)
	VPMINSD      Y5, Y4, Y4
	VPAND        Y7, Y4, Y4 // move
	VPOR         Y4, Y9, Y9

	// A quotient of 2^23 is never near enough to the next integer to be rounded up to it.
	VPMAXSD    Y10, Y3, Y3
	VCVTDQ2PS  Y3, Y3
	SPLAT(float2p23, Y1)
	VDIVPS     Y3, Y1, Y3
	VCVTTPS2DQ Y3, Y3
	VPSLLD     $16, Y0, Y1
	VPSRAD     $16, Y1, Y1
	MOVE(Y1, Rows_X)
	VPSRAD     $16, Y0, Y0
	MOVE(Y0, Rows_Y)
	INCQ       CX

test:
	CMPQ   CX, end+16(FP)
	JLT    group
	VPTEST Y9, Y9
	SETNE  ret+32(FP)
	VZEROUPPER
	RET

// func shoveAVX2(r *Rows, group int, near []int32, square bool) (moved, stacked uint8)
TEXT ·shoveAVX2(SB), NOSPLIT, $0-50
	MOVQ r+0(FP), DI
	MOVQ group+8(FP), AX
	SHLQ $5, AX
	MOVQ near_base+16(FP), SI
	MOVQ near_len+24(FP), CX
	MOVQ Rows_Spots(DI), R9
	MOVQ Rows_Radius(DI), R10
	VMOVDQU (R9)(AX*1), Y10
	VMOVDQU (R10)(AX*1), Y11
	VPXOR Y14, Y14, Y14
	VPXOR Y8, Y8, Y8 // the sum of pushes
	VPXOR Y9, Y9, Y9 // the sum of overlaps, in both halves
	VBROADCASTI128 swapped<>(SB), Y12
	VBROADCASTI128 bothLow<>(SB), Y13
	LEAQ (SI)(CX*4), SI // CX counts up to 0
	NOTQ CX
	CMPB square+40(FP), $0
	JNE  squareTest
	JMP  circleTest

// MEET leaves the offset from the next near ship in Y0, its size in Y1 and both radii's sum in Y2.
#define MEET \
	MOVL (SI)(CX*4), DX; \
	VPBROADCASTD (R9)(DX*4), Y0; VPBROADCASTD (R10)(DX*4), Y2; \
	VPSUBSW Y0, Y10, Y0; VPABSW Y0, Y1; VPADDW Y11, Y2, Y2

// PUSH adds up the push, given the distance in both halves of Y3.
#define PUSH \
	VPSUBUSW Y3, Y2, Y2; VPSLLW $2, Y1, Y1; VPMINUW Y2, Y1, Y1; VPSIGNW Y0, Y1, Y1; VPADDSW Y1, Y8, Y8; \
	VPADDUSW Y2, Y9, Y9

circle:
	// The truncated float root is exact below 4,096, and no two radii add up to that.
	MEET
	VPMADDWD   Y0, Y0, Y3
	VCVTDQ2PS  Y3, Y3
	VSQRTPS    Y3, Y3
	VCVTTPS2DQ Y3, Y3
	VPSHUFB    Y13, Y3, Y3
	PUSH

circleTest:
	INCQ CX
	JNE  circle
	JMP  apply

square:
	MEET
	VPSHUFB Y12, Y1, Y3
	VPMAXUW Y1, Y3, Y3
	VPSRLW  $3, Y3, Y4
	VPADDW  Y4, Y3, Y3
	PUSH

squareTest:
	INCQ CX
	JNE  square

apply:
	LOAD(Rows_Pace, Y0)
	VPCMPGTD     Y14, Y0, Y0
	VPCMPGTD     Y14, Y11, Y1
	VPAND        Y1, Y0, Y7 // can be pushed
	VPABSW       Y8, Y0
	VPADDW       Y11, Y11, Y1
	VPMINUW      Y1, Y0, Y0
	VPSRLW       $1, Y11, Y1
	VPADDW       Y1, Y0, Y0
	VPSIGNW      Y8, Y0, Y0
	VPAND        Y7, Y0, Y0
	SPLAT(halfQuarter, Y2)
	VPMADDWD     Y2, Y0, Y1
	ADD(Y1, Rows_X)
	VPSLLD       $16, Y2, Y2
	VPMADDWD     Y2, Y0, Y1
	ADD(Y1, Rows_Y)
	VPCMPEQD     Y14, Y0, Y0
	VMOVMSKPS    Y0, DX
	NOTL         DX
	MOVB         DX, moved+48(FP)
	VPSRLD       $16, Y9, Y9
	VPSRLD       $16, Y11, Y1
	VPSLLD       $4, Y1, Y2
	VPADDD       Y1, Y1, Y3
	VPADDD       Y1, Y3, Y1
	VPCMPGTD     Y1, Y9, Y1
	VPAND        Y1, Y0, Y0
	VPCMPGTD     Y2, Y9, Y2
	VPOR         Y2, Y0, Y0
	VPAND        Y7, Y0, Y0
	VMOVMSKPS    Y0, DX
	MOVB         DX, stacked+49(FP)
	VZEROUPPER
	RET

// func elapseAVX2(timers []fixed.Duration, by fixed.Duration) bool
TEXT ·elapseAVX2(SB), NOSPLIT, $0-33
	MOVQ timers_base+0(FP), SI
	MOVQ timers_len+8(FP), CX
	LEAQ by+24(FP), AX
	VPBROADCASTD (AX), Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	JMP  test

group:
	VMOVDQU (SI)(CX*4), Y0
	VPOR    Y0, Y3, Y3
	VPSUBD  Y1, Y0, Y0
	VPMAXSD Y2, Y0, Y0
	VMOVDQU Y0, (SI)(CX*4)

test:
	SUBQ   $8, CX
	JGE    group
	VPTEST Y3, Y3
	SETNE  ret+32(FP)
	VZEROUPPER
	RET

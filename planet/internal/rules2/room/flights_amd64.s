// The AVX2 twins of flights.go. Those of Keep and Assign serve footprints of one tile, and that of List also fills
// in options that no ship will take.

#include "go_asm.h"
#include "textflag.h"

#define SPLAT(value, out) MOVL $(value), AX; VMOVD AX, X0; VPBROADCASTD X0, out

// CELL sets Y0 to the cells of the positions in Y0 and Y1.
#define CELL \
	VPADDD  Batch_Offset(SI), Y0, Y0 \
	VPADDD  Batch_Offset(SI), Y1, Y1 \
	VPSRLD  X15, Y0, Y0              \
	VPSRLD  X15, Y1, Y1              \
	VPSRLD  $3, Y0, Y2               \
	VPMULLD Y14, Y2, Y2              \
	VPADDD  Y1, Y2, Y2               \
	VPSLLD  $29, Y0, Y0              \
	VPSLLD  $3, Y2, Y2               \
	VPSRLD  $29, Y0, Y0              \
	VPADDD  Y2, Y0, Y0

// OPTION stores the flight with the velocity in Y0 and Y1 and the steps in Y4, from the positions in Y8 and Y9.
// Coordinates past 16 bits of quarters are clamped, which leaves them beyond the rim.
#define OPTION(n) \
	VMOVDQU    Y0, (Option_VX+n*Option__size)(DI)    \
	VMOVDQU    Y1, (Option_VY+n*Option__size)(DI)    \
	VMOVDQU    Y4, (Option_Steps+n*Option__size)(DI) \
	VPMULLD    Y4, Y0, Y0                    \
	VPMULLD    Y4, Y1, Y1                    \
	VPADDD     Y8, Y0, Y0                    \
	VPADDD     Y9, Y1, Y1                    \
	VPSRAD     $6, Y0, Y2                    \
	VPSRAD     $6, Y1, Y3                    \
	VPACKSSDW  Y2, Y2, Y2                    \
	VPACKSSDW  Y3, Y3, Y3                    \
	VPUNPCKLWD Y3, Y2, Y3                    \
	VPMADDWD   Y3, Y3, Y3                    \
	VPMINUD    Y13, Y3, Y2                   \
	VPCMPEQD   Y2, Y3, Y3                    \
	CELL                                     \
	VPBLENDVB  Y3, Y0, Y12, Y0               \
	VMOVDQU    Y0, (Option_cells+n*Option__size)(DI)

// DETOUR stores the option n for the onward velocity in Y5 and Y6, with the hand in Y10.
#define DETOUR(n) \
	VPBROADCASTD ·Detours+(8*(n-1))(SB), Y2   \
	VPBROADCASTD ·Detours+(8*(n-1)+4)(SB), Y3 \
	VPSIGND      Y10, Y3, Y3                  \
	VPMULLD      Y5, Y2, Y0                   \
	VPMULLD      Y6, Y2, Y1                   \
	VPMULLD      Y6, Y3, Y2                   \
	VPMULLD      Y5, Y3, Y3                   \
	VPSUBD       Y2, Y0, Y0                   \
	VPADDD       Y3, Y1, Y1                   \
	VPADDD       Y11, Y0, Y0                  \
	VPADDD       Y11, Y1, Y1                  \
	VPSRAD       $8, Y0, Y0                   \
	VPSRAD       $8, Y1, Y1                   \
	OPTION(n)

// func listAVX2(o *Options, b *Batch, ships *Ships, n int, shift uint64)
TEXT ·listAVX2(SB), NOSPLIT, $0-40
	MOVQ  o+0(FP), DI
	MOVQ  b+8(FP), SI
	MOVQ  ships+16(FP), AX
	MOVQ  Ships_X(AX), R8
	MOVQ  Ships_Y(AX), R9
	MOVQ  Ships_ID(AX), R10
	MOVQ  n+24(FP), CX
	VMOVQ shift+32(FP), X15
	SPLAT(const_stripLength, Y14)
	SPLAT(const_rim*const_rim, Y13)
	SPLAT(const_Outside, Y12)
	SPLAT(128, Y11)
	XORQ  DX, DX

loop:
	VMOVDQU (R8)(DX*4), Y8
	VMOVDQU (R9)(DX*4), Y9
	VMOVDQU (R10)(DX*4), Y10
	VPSLLD  $31, Y10, Y10
	VPOR    Y11, Y10, Y10 // negative for an odd ID, and otherwise positive
	VMOVDQU const_wishVX(SI), Y0
	VMOVDQU const_wishVY(SI), Y1
	VMOVDQU const_wishSteps(SI), Y4
	OPTION(0)
	VMOVDQU const_onwardVX(SI), Y5
	VMOVDQU const_onwardVY(SI), Y6
	VMOVDQU const_onwardSteps(SI), Y4
	DETOUR(1)
	DETOUR(2)
	DETOUR(3)
	DETOUR(4)
	VMOVDQA Y8, Y0
	VMOVDQA Y9, Y1
	CELL
	VMOVDQU Y0, (Option_cells+5*Option__size)(DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	ADDQ    $8, DX
	CMPQ    DX, CX
	JLT     loop
	VZEROUPPER
	RET

// LOOK takes a cell in AX, and leaves its byte in AX, the footprint's two words in X0 and the map's in X1. R8 points at
// the map's bits, and R9 at the tile's words.
#define LOOK \
	MOVL    AX, DX               \
	ANDL    $7, DX               \
	SHRL    $3, AX               \
	ADDL    DX, DX               \
	VMOVDQU (R9)(DX*8), X0       \
	VMOVQ   (R8)(AX*1), X1       \
	VMOVHPS const_stripLength(R8)(AX*1), X1, X1

#define STORE \
	VMOVQ   X1, (R8)(AX*1) \
	VMOVHPS X1, const_stripLength(R8)(AX*1)

// TAKE takes the cells that LOOK found.
#define TAKE \
	VPOR X0, X1, X1 \
	STORE           \
	SHRL $const_lineShift, AX \
	MOVB $1, (Map_touched-Map_bits)(R8)(AX*1)

// func keepAVX2(m *Map, b *Batch, ships *Ships, first, end int, f *Footprint)
TEXT ·keepAVX2(SB), NOSPLIT, $0-48
	MOVQ    m+0(FP), R8
	ADDQ    $Map_bits, R8
	MOVQ    b+8(FP), SI
	MOVQ    ships+16(FP), AX
	MOVQ    Ships_X(AX), R10
	MOVQ    Ships_Y(AX), R11
	MOVQ    first+24(FP), BX
	MOVQ    end+32(FP), DI
	MOVQ    f+40(FP), R9
	MOVL    Footprint_Offset(R9), R12
	MOVBLZX Footprint_shift(R9), CX
	ADDQ    $(Footprint_first+tile_words), R9
	DECQ    BX

next:
	INCQ    BX
	CMPQ    BX, DI
	JGE     done

	// Standing is 0 and UnderWay 1, so the state plus 1 for a wish to fly must be less than 2.
	XORL    R13, R13
	CMPL    const_wishSteps(SI)(BX*4), $0
	SETGT   R13
	MOVBLZX Batch_State(SI)(BX*1), AX
	ADDL    R13, AX
	CMPL    AX, $const_UnderWay
	JGT     next
	MOVL    (R10)(BX*4), DX
	MOVL    (R11)(BX*4), R15
	ADDL    R12, DX
	ADDL    R12, R15
	SHRL    CX, DX
	SHRL    CX, R15
	MOVL    DX, AX
	SHRL    $3, AX
	IMULL   $const_stripLength, AX
	ADDL    R15, AX
	ANDL    $7, DX
	LEAL    (DX)(AX*8), AX
	LOOK
	VPTEST  X0, X1
	JNZ     next
	TAKE
	IMULL   $(const_keeping-const_Stays), R13
	ADDL    $const_Stays, R13
	MOVB    R13, Batch_State(SI)(BX*1)
	JMP     next

done:
	RET

// func assignAVX2(m *Map, b *Batch, o *Options, first, end, by int, f *Footprint) (looked bool)
TEXT ·assignAVX2(SB), NOSPLIT, $0-57
	MOVQ m+0(FP), R8
	ADDQ $Map_bits, R8
	MOVQ b+8(FP), SI
	MOVQ o+16(FP), DI
	MOVQ first+24(FP), BX
	MOVQ by+40(FP), R15
	MOVQ f+48(FP), R9
	ADDQ $(Footprint_first+tile_words), R9
	MOVB $0, looked+56(FP)
	SUBQ R15, BX

next:
	ADDQ    R15, BX
	CMPQ    BX, end+32(FP)
	JEQ     done
	MOVBLZX Batch_State(SI)(BX*1), AX
	CMPL    AX, $const_Granted
	JGE     next
	MOVB    $1, looked+56(FP)

	// CX is the option, R10 its cell, R11 the last option, and R12 the state if all are taken.
	LEAQ Option_cells(DI)(BX*4), R10
	MOVL $const_Granted, CX
	MOVL $(const_Granted+const_Dodges), R11
	MOVL CX, R12
	CMPL AX, $const_Pushing
	JEQ  try
	MOVL $const_Stays, R11
	MOVL $const_Homeless, R12
	CMPL AX, $const_keeping
	JEQ  release
	CMPL const_wishSteps(SI)(BX*4), $0
	JNE  try
	MOVL R11, CX
	ADDQ $((const_Stays-const_Granted)*Option__size), R10
	JMP  try

release:
	MOVL   ((const_Stays-const_Granted)*Option__size)(R10), AX
	LOOK
	VPANDN X1, X0, X1
	STORE

try:
	MOVL   (R10), AX
	LOOK
	VPTEST X0, X1
	JZ     free
	ADDQ   $Option__size, R10
	INCL   CX
	CMPL   CX, R11
	JLE    try
	MOVB   R12, Batch_State(SI)(BX*1)
	JMP    next

free:
	TAKE
	MOVB CX, Batch_State(SI)(BX*1)
	JMP  next

done:
	RET

// PICK adds the option n to Y1, Y2 and Y3, where the state in Y0 is 0, and then counts that down.
#define PICK(n) \
	VPCMPEQD Y15, Y0, Y4                                      \
	VPADDD   Y14, Y0, Y0                                      \
	VPAND    (Option_VX+n*Option__size)(DI)(BX*4), Y4, Y5     \
	VPADDD   Y5, Y1, Y1                                       \
	VPAND    (Option_VY+n*Option__size)(DI)(BX*4), Y4, Y5     \
	VPADDD   Y5, Y2, Y2                                       \
	VPAND    (Option_Steps+n*Option__size)(DI)(BX*4), Y4, Y5  \
	VPADDD   Y5, Y3, Y3

// func takeAVX2(o *Options, b *Batch, to *Flights, first, end int, step int32)
TEXT ·takeAVX2(SB), NOSPLIT, $0-44
	MOVQ         o+0(FP), DI
	MOVQ         b+8(FP), SI
	MOVQ         to+16(FP), AX
	MOVQ         Flights_VX(AX), R8
	MOVQ         Flights_VY(AX), R9
	MOVQ         Flights_Stop(AX), R10
	MOVQ         first+24(FP), BX
	MOVQ         end+32(FP), CX
	VBROADCASTSS step+40(FP), Y12
	SPLAT(const_Granted, Y13)
	VPCMPEQD     Y14, Y14, Y14
	VPXOR        Y15, Y15, Y15

loop:
	VPMOVZXBD    Batch_State(SI)(BX*1), Y0
	VPSUBD       Y13, Y0, Y0
	VPXOR        Y1, Y1, Y1
	VPXOR        Y2, Y2, Y2
	VMOVDQA      Y12, Y3
	PICK(0)
	PICK(1)
	PICK(2)
	PICK(3)
	PICK(4)
	VMOVDQU      Y1, (R8)(BX*4)
	VMOVDQU      Y2, (R9)(BX*4)
	VEXTRACTI128 $1, Y3, X4
	VPACKUSDW    X4, X3, X3
	VPACKUSWB    X3, X3, X3
	VMOVQ        X3, (R10)(BX*1)
	ADDQ         $8, BX
	CMPQ         BX, CX
	JLT          loop
	VZEROUPPER
	RET

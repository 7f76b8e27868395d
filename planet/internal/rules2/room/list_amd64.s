// The AVX2 twin of Options.List. It also fills in options that no ship will take.

#include "go_asm.h"
#include "textflag.h"

#define SPLAT(value, out) MOVL $(value), AX; VMOVD AX, X0; VPBROADCASTD X0, out

// ROW is the bytes of one option's column.
#define ROW (4*const_padded)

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
	VMOVDQU    Y0, (Options_VX+n*ROW)(DI)    \
	VMOVDQU    Y1, (Options_VY+n*ROW)(DI)    \
	VMOVDQU    Y4, (Options_Steps+n*ROW)(DI) \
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
	VMOVDQU    Y0, (Options_cells+n*ROW)(DI)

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
	VMOVDQU Y0, (Options_cells+5*ROW)(DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	ADDQ    $8, DX
	CMPQ    DX, CX
	JLT     loop
	VZEROUPPER
	RET

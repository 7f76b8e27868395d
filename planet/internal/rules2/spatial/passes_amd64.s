// The AVX2 twins of passes.go and region.go. Each takes at least one whole group of rows.

#include "go_asm.h"
#include "textflag.h"

// func spotsAVX2(x []fixed.Dist, y *fixed.Dist, spots *Spot)
TEXT ·spotsAVX2(SB), NOSPLIT, $0-40
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         y+24(FP), DI
	MOVQ         spots+32(FP), R8
	MOVL         $const_toSpot, AX
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	XORQ         AX, AX

loop:
	VPADDD  (SI)(AX*4), Y0, Y1
	VPADDD  (DI)(AX*4), Y0, Y2
	VPSRLD  $6, Y1, Y1
	VPSRLD  $6, Y2, Y2
	VPSLLD  $16, Y2, Y2
	VPOR    Y2, Y1, Y1
	VMOVDQU Y1, (R8)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     loop
	VZEROUPPER
	RET

// func dueAVX2(times []fixed.Duration, looks *uint8, end fixed.Duration, step int32, rows *int32) int
TEXT ·dueAVX2(SB), NOSPLIT, $0-56
	MOVQ         times_base+0(FP), SI
	MOVQ         times_len+8(FP), CX
	MOVQ         looks+24(FP), R8
	VBROADCASTSS end+32(FP), Y0
	VBROADCASTSS step+36(FP), Y4
	MOVQ         rows+40(FP), DI
	LEAQ         ·setLanes(SB), R9
	VPXOR        Y1, Y1, Y1 // the group's first row
	MOVL         $8, AX
	VMOVD        AX, X2
	VPBROADCASTD X2, Y2
	XORQ         AX, AX
	XORQ         DX, DX

loop:
	VPCMPGTD  (SI)(AX*4), Y0, Y3
	VPMOVZXBD (R8)(AX*1), Y5
	VPCMPGTD  Y4, Y5, Y5
	VPANDN    Y3, Y5, Y3
	VMOVMSKPS Y3, BX
	VPMOVZXBD (R9)(BX*8), Y3
	VPADDD    Y1, Y3, Y3
	VMOVDQU   Y3, (DI)(DX*4)
	POPCNTL   BX, BX
	ADDQ      BX, DX
	VPADDD    Y2, Y1, Y1
	ADDQ      $8, AX
	CMPQ      AX, CX
	JLT       loop
	MOVQ      DX, ret+48(FP)
	VZEROUPPER
	RET

#define CONSTANT(value, x, y) MOVL $value, AX; VMOVD AX, x; VPBROADCASTD x, y

// SQUARE sets out to the square, along one axis, in which flights of the steps in Y5 end.
#define SQUARE(position, velocity, out) \
	VPMULLD (velocity)(AX*4), Y5, out  \
	VPADDD  (position)(AX*4), out, out \
	VPADDD  Y8, out, out               \
	VPSRLD  $16, out, out

// func endingAVX2(r *Region, x, y, vx, vy *fixed.Dist, stop []uint8, step int32, rows *int32) int
TEXT ·endingAVX2(SB), NOSPLIT, $0-88
	MOVQ         r+0(FP), R13
	MOVQ         x+8(FP), SI
	MOVQ         y+16(FP), R10
	MOVQ         vx+24(FP), R11
	MOVQ         vy+32(FP), R12
	MOVQ         stop_base+40(FP), R8
	MOVQ         stop_len+48(FP), CX
	VBROADCASTSS step+64(FP), Y4
	MOVQ         rows+72(FP), DI
	LEAQ         ·setLanes(SB), R9
	VPXOR        Y1, Y1, Y1             // the group's first row
	CONSTANT(8, X2, Y2)
	CONSTANT(0x100000, X8, Y8)          // 16 squares
	XORQ         AX, AX
	XORQ         DX, DX

loop:
	VPMOVZXBD (R8)(AX*1), Y5
	VPSUBUSW  Y4, Y5, Y5
	SQUARE(SI, R11, Y6)
	SQUARE(R10, R12, Y7)
	VPERMD    (R13), Y7, Y9
	VPERMD    32(R13), Y7, Y10
	VPERMD    64(R13), Y7, Y11
	VPERMD    96(R13), Y7, Y12
	VPSLLD    $28, Y7, Y3
	VBLENDVPS Y3, Y10, Y9, Y9
	VBLENDVPS Y3, Y12, Y11, Y11
	VPSLLD    $27, Y7, Y3
	VBLENDVPS Y3, Y11, Y9, Y9
	VPSRLVD   Y6, Y9, Y9
	VPSLLD    $31, Y9, Y9
	VMOVMSKPS Y9, BX
	VPMOVZXBD (R9)(BX*8), Y3
	VPADDD    Y1, Y3, Y3
	VMOVDQU   Y3, (DI)(DX*4)
	POPCNTL   BX, BX
	ADDQ      BX, DX
	VPADDD    Y2, Y1, Y1
	ADDQ      $8, AX
	CMPQ      AX, CX
	JLT       loop
	MOVQ      DX, ret+80(FP)
	VZEROUPPER
	RET

// The AVX2 twins of motion.go. Each takes at least eight rows, and a multiple of eight.
//
// Those that divide hold whole numbers in doubles. None passes 2^52, so sums and products are exact, and so is
// the whole part of each quotient and root.

#include "go_asm.h"
#include "textflag.h"

#define DOUBLE(name, value) DATA name<>(SB)/8, $value; GLOBL name<>(SB), RODATA|NOPTR, $8
DOUBLE(one, 1.0)
DOUBLE(half, 0.5)
DOUBLE(twoTo24, 16777216.0)
DOUBLE(twoToMinus24, 5.9604644775390625e-08)

#define DOWN $9
#define UP $10
#define TOWARD_ZERO $11
#define LESS $1
#define EQUAL $0

// DIVIDE sets out to a over b, rounded.
#define DIVIDE(a, b, rounding, out) \
	VDIVPD   b, a, out \
	VROUNDPD rounding, out, out

// DOT sets out to ax*bx + ay*by.
#define DOT(ax, ay, bx, by, out, tmp) \
	VMULPD ax, bx, out \
	VMULPD ay, by, tmp \
	VADDPD tmp, out, out

// func flyAVX2(b *Bodies, stop []uint8, stopping uint8)
TEXT ·flyAVX2(SB), NOSPLIT, $0-33
	MOVQ         b+0(FP), AX
	MOVQ         Bodies_X(AX), SI
	MOVQ         Bodies_Y(AX), DI
	MOVQ         Bodies_VX(AX), R8
	MOVQ         Bodies_VY(AX), R9
	MOVQ         stop_base+8(FP), R10
	MOVQ         stop_len+16(FP), CX
	MOVBLZX      stopping+32(FP), AX
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	XORQ         AX, AX

loop:
	VMOVDQU   (R8)(AX*4), Y1
	VMOVDQU   (R9)(AX*4), Y2
	VPADDD    (SI)(AX*4), Y1, Y3
	VPADDD    (DI)(AX*4), Y2, Y4
	VPMOVZXBD (R10)(AX*1), Y5
	VPCMPEQD  Y0, Y5, Y5
	VPANDN    Y1, Y5, Y1
	VPANDN    Y2, Y5, Y2
	VMOVDQU   Y3, (SI)(AX*4)
	VMOVDQU   Y4, (DI)(AX*4)
	VMOVDQU   Y1, (R8)(AX*4)
	VMOVDQU   Y2, (R9)(AX*4)
	ADDQ      $8, AX
	CMPQ      AX, CX
	JLT       loop
	VZEROUPPER
	RET

#define LOAD(field, out) VCVTDQ2PD field(SI), out
#define STORE(in, field) VCVTTPD2DQY in, X10; VMOVDQU X10, field(SI)

// SCALED stores one axis of the way, times a ratio in 2^24ths.
#define SCALED(way, ratio, field) \
	VMULPD   way, ratio, Y10 \
	VADDPD   Y12, Y10, Y10   \
	VROUNDPD DOWN, Y10, Y10  \
	STORE(Y10, field)

// RATIO sets speed to its share of the distance in Y2, rounded down to 2^24ths.
#define RATIO(speed) \
	VBROADCASTSD twoTo24<>(SB), Y10      \
	VMULPD       Y10, speed, speed       \
	DIVIDE(speed, Y2, DOWN, speed)       \
	VBROADCASTSD twoToMinus24<>(SB), Y10 \
	VMULPD       Y10, speed, speed

// func steerAVX2(b *Batch, n int, left int32)
TEXT ·steerAVX2(SB), NOSPLIT, $0-20
	MOVQ         b+0(FP), SI
	MOVQ         n+8(FP), CX
	VBROADCASTSS left+16(FP), X13
	VCVTDQ2PD    X13, Y13
	VBROADCASTSD half<>(SB), Y12
	VBROADCASTSD one<>(SB), Y14
	VXORPD       Y15, Y15, Y15
	LEAQ         (SI)(CX*4), CX

	// Two loops, since the CPU can't look far enough ahead to overlap the divisions of one long one. The first
	// leaves the distance in VX, and the gap in VY, which is negative for a ship that stays.
	MOVQ SI, DX

measure:
	LOAD(Batch_WayX, Y0)
	LOAD(Batch_WayY, Y1)
	DOT(Y0, Y1, Y0, Y1, Y2, Y3)
	VSQRTPD  Y2, Y2
	VROUNDPD DOWN, Y2, Y2
	VMAXPD   Y14, Y2, Y2        // distance
	STORE(Y2, Batch_VX)
	LOAD(Batch_PointVX, Y3)
	LOAD(Batch_PointVY, Y4)
	DOT(Y0, Y1, Y3, Y4, Y3, Y4)
	DIVIDE(Y3, Y2, TOWARD_ZERO, Y3) // away
	LOAD(Batch_Reach, Y4)
	VMAXPD   Y15, Y3, Y5
	VMULPD   Y13, Y5, Y5
	VSUBPD   Y4, Y2, Y2
	VADDPD   Y2, Y5, Y5         // gap
	LOAD(Batch_Pace, Y6)
	LOAD(Batch_Margin, Y7)
	VCMPPD   LESS, Y5, Y15, Y8
	VCMPPD   EQUAL, Y7, Y15, Y9
	VORPD    Y8, Y9, Y8
	VCMPPD   LESS, Y6, Y15, Y9
	VANDPD   Y8, Y9, Y8         // moves
	VMINPD   Y15, Y3, Y3
	VSUBPD   Y3, Y6, Y3         // closing
	VMAXPD   Y15, Y5, Y5
	VMULPD   Y6, Y5, Y5
	DIVIDE(Y5, Y3, DOWN, Y5)
	VADDPD   Y7, Y5, Y5
	VSUBPD   Y14, Y15, Y9
	VBLENDVPD Y8, Y5, Y9, Y5
	STORE(Y5, Batch_VY)
	ADDQ     $16, SI
	CMPQ     SI, CX
	JLT      measure
	MOVQ     DX, SI

plan:
	LOAD(Batch_VX, Y2)
	LOAD(Batch_VY, Y5)
	LOAD(Batch_Pace, Y6)
	LOAD(Batch_Reach, Y4)
	VMAXPD    Y14, Y6, Y6
	DIVIDE(Y5, Y6, UP, Y7)
	VMAXPD    Y14, Y7, Y7
	VCMPPD    LESS, Y15, Y5, Y9 // stays
	VCMPPD    LESS, Y7, Y13, Y8
	VORPD     Y9, Y8, Y8
	VANDPD    Y14, Y8, Y8
	VSUBPD    Y14, Y8, Y8
	STORE(Y8, Batch_Reaches)
	VMINPD    Y13, Y7, Y7       // steps
	VANDNPD   Y7, Y9, Y8
	STORE(Y8, Batch_Steps)
	DIVIDE(Y5, Y7, DOWN, Y3)
	VMINPD    Y6, Y3, Y3        // speed
	VMULPD    Y12, Y4, Y4
	VROUNDPD  DOWN, Y4, Y4
	VADDPD    Y5, Y4, Y4
	DIVIDE(Y4, Y6, DOWN, Y4)
	VMINPD    Y13, Y4, Y4       // onward steps
	VCMPPD    LESS, Y7, Y4, Y9
	VMAXPD    Y7, Y4, Y4
	STORE(Y4, Batch_OnwardSteps)
	VBLENDVPD Y9, Y3, Y6, Y6    // onward speed
	RATIO(Y3)
	RATIO(Y6)
	LOAD(Batch_WayX, Y0)
	LOAD(Batch_WayY, Y1)
	SCALED(Y0, Y3, Batch_VX)
	SCALED(Y1, Y3, Batch_VY)
	SCALED(Y0, Y6, Batch_OnwardVX)
	SCALED(Y1, Y6, Batch_OnwardVY)
	ADDQ      $16, SI
	CMPQ      SI, CX
	JLT       plan
	VZEROUPPER
	RET

// RELATIVE sets out to a column's values at the targets in X0, where the mask in X1 is set, less those of the rows.
#define RELATIVE(column, out) \
	VMOVDQA    X1, X2                 \
	VPXOR      X3, X3, X3             \
	VPGATHERDD X2, (column)(X0*4), X3 \
	VPSUBD     (column)(DX*4), X3, X3 \
	VCVTDQ2PD  X3, out

// func foreseeAVX2(b *Bodies, first int, targets *int32, reaches []int32, most int32)
TEXT ·foreseeAVX2(SB), NOSPLIT, $0-52
	MOVQ         b+0(FP), AX
	MOVQ         Bodies_X(AX), R8
	MOVQ         Bodies_Y(AX), R9
	MOVQ         Bodies_VX(AX), R10
	MOVQ         Bodies_VY(AX), R11
	VBROADCASTSS (Bodies_X+8)(AX), X11 // the number of rows
	MOVQ         first+8(FP), DX
	MOVQ         targets+16(FP), BX
	MOVQ         reaches_base+24(FP), SI
	MOVQ         reaches_len+32(FP), CX
	VBROADCASTSS most+48(FP), X12
	VCVTDQ2PD    X12, Y13
	VBROADCASTSD one<>(SB), Y14
	VXORPD       Y15, Y15, Y15

loop:
	VMOVDQU     (BX), X0
	VPCMPGTD    X0, X11, X1
	VPANDN      X1, X0, X1 // the top bit is set where the target is a row
	RELATIVE(R8, Y4)
	RELATIVE(R9, Y5)
	RELATIVE(R10, Y6)
	RELATIVE(R11, Y7)
	DOT(Y4, Y5, Y6, Y7, Y6, Y7)
	VSUBPD      Y6, Y15, Y6
	VMAXPD      Y14, Y6, Y6 // closing
	DOT(Y4, Y5, Y4, Y5, Y4, Y5)
	VSQRTPD     Y4, Y4
	VROUNDPD    DOWN, Y4, Y4
	VCVTDQ2PD   (SI), Y5
	VSUBPD      Y5, Y4, Y5
	VMULPD      Y4, Y5, Y5
	VSUBPD      Y14, Y5, Y5
	VMAXPD      Y15, Y5, Y5 // gap
	VDIVPD      Y6, Y5, Y5
	VMINPD      Y13, Y5, Y5
	VCVTTPD2DQY Y5, X5
	VBLENDVPS   X1, X5, X12, X5
	VMOVDQU     X5, (SI)
	ADDQ        $16, BX
	ADDQ        $16, SI
	ADDQ        $4, DX
	SUBQ        $4, CX
	JNZ         loop
	VZEROUPPER
	RET

// Screen works in floats, with every disc grown by far more than they round. So it never rules out a concern that the exact
// tests would find, and no rounding reaches the state.

#include "go_asm.h"
#include "textflag.h"

#define FLOAT(name, bits) DATA name<>(SB)/4, $bits; GLOBL name<>(SB), RODATA|NOPTR, $4
FLOAT(one, 0x3f800000)
FLOAT(ten, 0x41200000)
FLOAT(allowance, 0x44400000) // 3 units

#define LESS $1

// SQUARES sets out to a*a + b*b.
#define SQUARES(a, b, out, tmp) \
	VMULPS a, a, out \
	VMULPS b, b, tmp \
	VADDPS tmp, out, out

// WITHIN sets out where a squared distance is less than the square of the radius in Y2 plus more.
#define WITHIN(distSq, more, out) \
	VADDPS more, Y2, out \
	VMULPS out, out, out \
	VCMPPS LESS, out, distSq, out

// func screenAVX2(s *Screening, b *motion.Batch, x []fixed.Dist, y *fixed.Dist, discs []Disc)
TEXT ·screenAVX2(SB), NOSPLIT, $64-72
	MOVQ s+0(FP), DI
	MOVQ b+8(FP), SI
	MOVQ x_base+16(FP), R8
	MOVQ x_len+24(FP), CX
	MOVQ y+40(FP), R9
	MOVQ discs_len+56(FP), R10
	IMUL3Q $Disc__size, R10, R10
	ADDQ discs_base+48(FP), R10
	XORQ AX, AX

ships:
	VCVTDQ2PS    (R8)(AX*4), Y0
	VMOVUPS      Y0, 0(SP)
	VCVTDQ2PS    (R9)(AX*4), Y0
	VMOVUPS      Y0, 32(SP)
	VCVTDQ2PS    const_wayX(SI)(AX*4), Y8
	VCVTDQ2PS    const_wayY(SI)(AX*4), Y9
	SQUARES(Y8, Y9, Y10, Y0)
	VSQRTPS      Y10, Y10
	VBROADCASTSS one<>(SB), Y0
	VMAXPS       Y0, Y10, Y10
	VDIVPS       Y10, Y8, Y8                    // the way's direction
	VDIVPS       Y10, Y9, Y9
	VCVTDQ2PS    const_reach(SI)(AX*4), Y0
	VSUBPS       Y0, Y10, Y10                   // how far it must be flown
	VCVTDQ2PS    const_pace(SI)(AX*4), Y11
	VBROADCASTSS ten<>(SB), Y0
	VMULPS       Y0, Y11, Y11                   // the longest flight
	VCVTDQ2PS    Screening_Lane(DI)(AX*4), Y12
	VXORPS       Y15, Y15, Y15
	VXORPS       Y13, Y13, Y13                  // near
	VXORPS       Y14, Y14, Y14                  // turns
	MOVQ         discs_base+48(FP), BX

disc:
	VBROADCASTSS Disc_At(BX), Y0
	VBROADCASTSS (Disc_At+4)(BX), Y1
	VBROADCASTSS Disc_Radius(BX), Y2
	VBROADCASTSS allowance<>(SB), Y7
	VCVTDQ2PS    Y0, Y0
	VCVTDQ2PS    Y1, Y1
	VCVTDQ2PS    Y2, Y2
	VSUBPS       0(SP), Y0, Y0
	VSUBPS       32(SP), Y1, Y1
	VADDPS       Y7, Y2, Y2
	SQUARES(Y0, Y1, Y3, Y4)                     // to the centre
	WITHIN(Y3, Y11, Y4)
	VORPS        Y4, Y13, Y13
	VMULPS       Y0, Y8, Y4
	VMULPS       Y1, Y9, Y5
	VADDPS       Y5, Y4, Y4                     // how far along the way that is
	VMULPS       Y0, Y9, Y0
	VMULPS       Y1, Y8, Y1
	VSUBPS       Y1, Y0, Y0
	VMULPS       Y0, Y0, Y0                     // and to the side, squared

	// The disc blocks the way,
	VSUBPS Y10, Y4, Y5
	VMAXPS Y15, Y5, Y5
	VMULPS Y5, Y5, Y5
	VADDPS Y0, Y5, Y5
	WITHIN(Y5, Y15, Y6)

	// or is near and in the ship's lane,
	VADDPS Y11, Y12, Y1
	WITHIN(Y3, Y1, Y5)
	WITHIN(Y0, Y12, Y1)
	VANDPS Y1, Y5, Y5
	VORPS  Y5, Y6, Y6

	// and is ahead.
	VADDPS Y7, Y4, Y4
	VCMPPS LESS, Y4, Y15, Y4
	VANDPS Y4, Y6, Y6
	VORPS  Y6, Y14, Y14
	ADDQ   $Disc__size, BX
	CMPQ   BX, R10
	JLT    disc

	VPSRLD  $31, Y13, Y13
	VPSRLD  $31, Y14, Y14
	VPADDD  Y14, Y14, Y14
	VPOR    Y14, Y13, Y13
	VMOVDQU Y13, Screening_Concerns(DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     ships
	VZEROUPPER
	RET

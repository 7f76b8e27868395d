// The AVX2 twins of kernels.go.

#include "go_asm.h"
#include "textflag.h"

// GAP sets out to the squared distances between the boxes lo, hi and qlo, qhi. Y15 is zero.
#define GAP(lo, hi, qlo, qhi, out, tmp) \
	VPSUBSW  qhi, lo, out  \
	VPSUBSW  hi, qlo, tmp  \
	VPMAXSW  tmp, out, out \
	VPMAXSW  Y15, out, out \
	VPMADDWD out, out, out

// FOLD combines the eight lanes of y with op, into every lane of its lower half x.
#define FOLD(op, y, x, tmp) \
	VEXTRACTI128 $1, y, tmp \
	op           tmp, x, x  \
	VPSHUFD      $0x4e, x, tmp \
	op           tmp, x, x  \
	VPSHUFD      $0xb1, x, tmp \
	op           tmp, x, x

// IMPROVE keeps in best and bestKey the better of those and d, key.
#define IMPROVE(d, key, best, bestKey, tmp) \
	VPCMPGTD  key, bestKey, tmp \
	VPSUBD    tmp, best, tmp    \
	VPCMPGTD  d, tmp, tmp       \
	VPMINSD   d, best, best     \
	VPBLENDVB tmp, key, bestKey, bestKey

// LEAST sets every lane of Y3 to the least distance in Y1.
#define LEAST \
	VPERM2I128 $1, Y1, Y1, Y3 \
	VPMINSD    Y1, Y3, Y3     \
	VPSHUFD    $0x4e, Y3, Y4  \
	VPMINSD    Y4, Y3, Y3     \
	VPSHUFD    $0xb1, Y3, Y4  \
	VPMINSD    Y4, Y3, Y3

// BEST leaves in X2 the best match among the distances in Y1 and the keys in Y2.
#define BEST \
	LEAST                 \
	VPCMPGTD   Y3, Y1, Y1 \
	VPOR       Y1, Y2, Y2 \
	FOLD(VPMINUD, Y2, X2, X4) \
	VPUNPCKLDQ X3, X2, X2

// func boundAVX2(inner, outer *boxes, first, end int)
TEXT ·boundAVX2(SB), NOSPLIT, $0-32
	MOVQ inner+0(FP), AX
	MOVQ boxes_lo(AX), SI
	MOVQ boxes_hi(AX), DI
	MOVQ outer+8(FP), AX
	MOVQ boxes_lo(AX), R8
	MOVQ boxes_hi(AX), R9
	MOVQ first+16(FP), CX
	MOVQ end+24(FP), DX
	JMP  test

loop:
	MOVQ    CX, AX
	SHLQ    $5, AX
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU (DI)(AX*1), Y1
	FOLD(VPMINUW, Y0, X0, X2)
	FOLD(VPMAXSW, Y1, X1, X3)
	VMOVD   X0, (R8)(CX*4)
	VMOVD   X1, (R9)(CX*4)
	INCQ    CX

test:
	CMPQ CX, DX
	JLT  loop
	VZEROUPPER
	RET

// func filterAVX2(b *boxes, groups []int32, query box, limit int32, out []int32) int
TEXT ·filterAVX2(SB), NOSPLIT, $0-80
	MOVQ         b+0(FP), AX
	MOVQ         boxes_lo(AX), SI
	MOVQ         boxes_hi(AX), DI
	MOVQ         groups_base+8(FP), BX
	MOVQ         groups_len+16(FP), CX
	MOVQ         out_base+48(FP), R8
	VBROADCASTSS query_lo+32(FP), Y0
	VBROADCASTSS query_hi+36(FP), Y1
	VBROADCASTSS limit+40(FP), Y2
	VPXOR        Y15, Y15, Y15
	LEAQ         ·setLanes(SB), R9
	XORQ         DX, DX
	TESTQ        CX, CX
	JZ           done

loop:
	MOVL         (BX), AX
	VPBROADCASTD (BX), Y5
	SHLQ         $5, AX
	VMOVDQU      (SI)(AX*1), Y3
	GAP(Y3, (DI)(AX*1), Y0, Y1, Y3, Y4)
	VPCMPGTD     Y2, Y3, Y3
	VMOVMSKPS    Y3, AX
	XORL         $0xff, AX
	VPMOVZXBD    (R9)(AX*8), Y3
	VPSLLD       $3, Y5, Y5
	VPADDD       Y5, Y3, Y3
	VMOVDQU      Y3, (R8)(DX*4)
	POPCNTL      AX, AX
	ADDQ         AX, DX
	ADDQ         $4, BX
	DECQ         CX
	JNZ          loop

done:
	MOVQ DX, ret+72(FP)
	VZEROUPPER
	RET

// func closestAVX2(b *boxes, keys, groups []int32, from Spot) Match
TEXT ·closestAVX2(SB), NOSPLIT, $0-72
	MOVQ         b+0(FP), AX
	MOVQ         boxes_lo(AX), SI
	MOVQ         boxes_hi(AX), DI
	MOVQ         keys_base+8(FP), R8
	MOVQ         groups_base+32(FP), BX
	MOVQ         groups_len+40(FP), CX
	VBROADCASTSS from+56(FP), Y0
	VPXOR        Y15, Y15, Y15
	MOVL         $const_Anywhere, AX
	VMOVD        AX, X1
	VPBROADCASTD X1, Y1
	VPCMPEQD     Y2, Y2, Y2
	VPSRLD       $1, Y2, Y2
	TESTQ        CX, CX
	JZ           done

loop:
	MOVL    (BX), AX
	SHLQ    $5, AX
	VMOVDQU (SI)(AX*1), Y3
	VMOVDQU (R8)(AX*1), Y5
	GAP(Y3, (DI)(AX*1), Y0, Y0, Y3, Y4)
	IMPROVE(Y3, Y5, Y1, Y2, Y4)
	ADDQ    $4, BX
	DECQ    CX
	JNZ     loop

done:
	BEST
	VMOVQ X2, ret+64(FP)
	VZEROUPPER
	RET

// NEAR sets a bit in out for each box of a group that is within the distance in Y6 of the spot in Y0.
#define NEAR(lo, hi, group, out) \
	LEAQ      (group*4), AX   \
	VMOVDQU   (lo)(AX*8), Y3  \
	GAP(Y3, (hi)(AX*8), Y0, Y0, Y3, Y4) \
	VPCMPGTD  Y6, Y3, Y3      \
	VMOVMSKPS Y3, out         \
	XORL      $0xff, out

// func searchAVX2(x *Index, groups []int32, from Spot, best Match) Match
TEXT ·searchAVX2(SB), NOSPLIT, $8-56
	MOVQ         x+0(FP), AX
	MOVQ         Index_keys(AX), R9
	MOVQ         Index_levels(AX), R15
	MOVQ         boxes_lo(R15), R8
	MOVQ         groups_base+8(FP), BX
	MOVQ         groups_len+16(FP), CX
	LEAQ         (BX)(CX*4), CX
	MOVQ         CX, end-8(SP)
	VBROADCASTSS from+32(FP), Y0
	VPBROADCASTQ best+40(FP), Y2
	VPSHUFD      $0x55, Y2, Y1
	VPSHUFD      $0, Y2, Y2
	VMOVDQA      Y1, Y6
	VPXOR        Y15, Y15, Y15

nextGroupOfBlocks:
	CMPQ BX, end-8(SP)
	JEQ  done
	MOVL (BX), R10
	ADDQ $4, BX
	MOVQ (2*boxes__size+boxes_lo)(R15), SI
	MOVQ (2*boxes__size+boxes_hi)(R15), DI
	NEAR(SI, DI, R10, R11)
	JZ   nextGroupOfBlocks
	MOVQ (boxes__size+boxes_lo)(R15), SI
	MOVQ (boxes__size+boxes_hi)(R15), DI

block:
	BSFL R11, R12
	LEAQ (R12)(R10*8), R12
	NEAR(SI, DI, R12, R13)
	JZ   nextBlock

group:
	BSFL     R13, AX
	LEAQ     (AX)(R12*8), AX
	SHLQ     $5, AX
	VPSUBSW  (R8)(AX*1), Y0, Y3
	VMOVDQU  (R9)(AX*1), Y5
	VPMADDWD Y3, Y3, Y3
	IMPROVE(Y3, Y5, Y1, Y2, Y4)
	LEAL     -1(R13), AX
	ANDL     AX, R13
	JNZ      group
	LEAST
	VMOVDQA  Y3, Y6

nextBlock:
	LEAL -1(R11), AX
	ANDL AX, R11
	JNZ  block
	JMP  nextGroupOfBlocks

done:
	BEST
	VMOVQ X2, ret+48(FP)
	VZEROUPPER
	RET

#define POINT(i, best, bestKey) \
	VPBROADCASTD (4*i)(R8)(AX*8), Y3 \
	VPBROADCASTD (4*i)(R9)(AX*8), Y5 \
	VPSUBSW      Y3, Y0, Y3          \
	VPMADDWD     Y3, Y3, Y3          \
	IMPROVE(Y3, Y5, best, bestKey, Y4)

// func sweepAVX2(seekers *[lanes]Spot, q *matches, bounds *boxes, points []Spot, keys, groups []int32) (worst, last int32)
TEXT ·sweepAVX2(SB), NOSPLIT, $0-104
	MOVQ    seekers+0(FP), AX
	VMOVDQU (AX), Y0
	MOVQ    q+8(FP), R10
	MOVQ    bounds+16(FP), AX
	MOVQ    boxes_lo(AX), SI
	MOVQ    boxes_hi(AX), DI
	MOVQ    points_base+24(FP), R8
	MOVQ    keys_base+48(FP), R9
	MOVQ    groups_base+72(FP), BX
	MOVQ    groups_len+80(FP), CX
	VMOVDQU matches_distSq(R10), Y1
	VMOVDQU matches_key(R10), Y2
	VPXOR   Y15, Y15, Y15
	MOVL    $-1, R11
	LEAQ    (BX)(CX*4), CX

next:
	CMPQ         BX, CX
	JEQ          done
	MOVL         (BX), DX
	ADDQ         $4, BX
	VPBROADCASTD (SI)(DX*4), Y3
	VPBROADCASTD (DI)(DX*4), Y5
	GAP(Y3, Y5, Y0, Y0, Y3, Y4)
	VPCMPGTD     Y1, Y3, Y3
	VMOVMSKPS    Y3, AX
	CMPL         AX, $0xff
	JEQ          next

	// Two chains, since each point waits for the one before it.
	LEAQ      (DX*4), AX
	VMOVDQA   Y1, Y6
	VMOVDQA   Y2, Y7
	VMOVDQA   Y1, Y8
	POINT(0, Y1, Y2)
	POINT(1, Y6, Y7)
	POINT(2, Y1, Y2)
	POINT(3, Y6, Y7)
	POINT(4, Y1, Y2)
	POINT(5, Y6, Y7)
	POINT(6, Y1, Y2)
	POINT(7, Y6, Y7)
	IMPROVE(Y6, Y7, Y1, Y2, Y4)
	VPCMPGTD  Y1, Y8, Y8
	VMOVMSKPS Y8, AX
	TESTL     AX, AX
	CMOVLNE   DX, R11
	JMP       next

done:
	VMOVDQU Y1, matches_distSq(R10)
	VMOVDQU Y2, matches_key(R10)
	FOLD(VPMAXSD, Y1, X1, X4)
	VMOVSS  X1, worst+96(FP)
	MOVL    R11, last+100(FP)
	VZEROUPPER
	RET

// func gatherAVX2(points []Spot, keys []int32, spots []Spot)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-72
	MOVQ points_base+0(FP), DI
	MOVQ points_len+8(FP), CX
	MOVQ keys_base+24(FP), BX
	MOVQ spots_base+48(FP), SI
	XORQ AX, AX

loop:
	// Of all spots, only absent has its top bit set.
	VMOVDQU    (DI)(AX*4), Y0
	VMOVDQU    (BX)(AX*4), Y1
	VPCMPEQD   Y2, Y2, Y2
	VPXOR      Y0, Y2, Y2
	VPGATHERDD Y2, (SI)(Y1*4), Y0
	VMOVDQU    Y0, (DI)(AX*4)
	ADDQ       $8, AX
	CMPQ       AX, CX
	JLT        loop
	VZEROUPPER
	RET

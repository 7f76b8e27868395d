package state

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"
)

func width[T Integer]() int { return int(unsafe.Sizeof(T(0))) }

func signed[T Integer]() bool { return ^T(0) < 0 }

func intTag[T Integer]() tag {
	if signed[T]() {
		return tagSigned
	}
	return tagUnsigned
}

// layout returns the bits of a column's or an array's tag that describe T.
func layout[T Integer]() tag {
	t := tag(bits.TrailingZeros(uint(width[T]())))
	if signed[T]() {
		t |= signedBit
	}
	return t
}

func bigEndianCPU() bool { return binary.NativeEndian.Uint16([]byte{0, 1}) == 1 }

// memory returns the bytes of s itself, in the CPU's order.
func memory[T Integer](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*width[T]())
}

// littleEndian returns s as little-endian bytes. Only a big-endian CPU has to copy them, to scratch.
func littleEndian[T Integer](s []T, scratch *[]byte) []byte {
	if !bigEndianCPU() {
		return memory(s)
	}
	*scratch = append((*scratch)[:0], memory(s)...)
	swapBytes(*scratch, width[T]())
	return *scratch
}

func decodeIntegers[T Integer](s []T, b []byte) {
	copy(memory(s), b)
	if bigEndianCPU() {
		swapBytes(memory(s), width[T]())
	}
}

func swapBytes(b []byte, width int) {
	for i := 0; i < len(b); i += width {
		slices.Reverse(b[i : i+width])
	}
}

// resize keeps the first n elements of s, and adds zeros as needed.
func resize[T any](s []T, n int) []T {
	if n <= len(s) {
		return s[:n]
	}
	return append(s, make([]T, n-len(s))...)
}

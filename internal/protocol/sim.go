package protocol

type Job struct{}
type Report struct{}

module github.com/starstep-engine/starstep

go 1.26

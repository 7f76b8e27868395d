package typed

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UTF8 returns a text file as UTF-8 with no byte order mark, whichever one it began with.
func UTF8(file []byte) ([]byte, error) {
	//determinism:allow a transformer only reads its tables
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	return text, err
}

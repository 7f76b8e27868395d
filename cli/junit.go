package cli

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes the verdicts in the XML that CI servers show as test results.
func writeJUnit(w io.Writer, name string, verdicts []verdict) error {
	suite := junitSuite{Name: name, Tests: len(verdicts)}
	suite.Failures, suite.Errors = tallyVerdicts(verdicts)
	for _, v := range verdicts {
		c := junitCase{Name: v.File, Class: name, Seconds: fmt.Sprintf("%.3f", v.took.Seconds()), Output: strings.Join(slices.Concat(v.Notices, v.Breaks), "\n")}
		message, _, _ := strings.Cut(v.Error, "\n")
		if v.unusable {
			c.Error = &junitProblem{message, v.Error}
		} else if !v.OK {
			c.Failure = &junitProblem{message, v.Error}
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(suite, "  ", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s<testsuites>\n%s\n</testsuites>\n", xml.Header, text)
	return err
}

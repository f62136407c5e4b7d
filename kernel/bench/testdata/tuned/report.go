// Writes a table as text, and reads it back.
package main

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
)

func main() {
	var text strings.Builder
	for i := range 60_000 {
		fmt.Fprintf(&text, "%d,station %d,%.2f\n", i, i%40, float64(i%700)/7)
	}
	totals := map[string]float64{}
	lines := bufio.NewScanner(strings.NewReader(text.String()))
	for lines.Scan() {
		fields := strings.Split(lines.Text(), ",")
		reading, err := strconv.ParseFloat(fields[2], 64)
		if err != nil {
			panic(err)
		}
		totals[fields[1]] += reading
	}
	fmt.Printf("%.2f\n", totals["station 7"])
}

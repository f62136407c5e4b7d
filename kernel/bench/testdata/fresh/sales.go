// Reads a table with encoding/csv, and sums it by region and month.
package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

type group struct {
	region string
	month  time.Month
}

func total(table io.Reader) (map[group]float64, error) {
	sums, rows := map[group]float64{}, csv.NewReader(table)
	for {
		row, err := rows.Read()
		if err == io.EOF {
			return sums, nil
		} else if err != nil {
			return nil, err
		}
		day, err := time.Parse(time.DateOnly, row[0])
		if err != nil {
			return nil, fmt.Errorf("date: %w", err)
		}
		amount, err := strconv.ParseFloat(row[2], 64)
		if err != nil {
			return nil, fmt.Errorf("amount: %w", err)
		}
		sums[group{strings.ToLower(row[1]), day.Month()}] += amount
	}
}

func main() {
	var table strings.Builder
	for i := range 80_000 {
		fmt.Fprintf(&table, "2024-%02d-%02d,%s,%d.25\n", 1+i%12, 1+i%28, []string{"North", "South", "East", "West", "west"}[i%5], i%500)
	}
	sums, err := total(strings.NewReader(table.String()))
	fmt.Println(len(sums), slices.Max(slices.Collect(maps.Values(sums))), err)
}

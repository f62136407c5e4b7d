package recipe

import "math"

// A category is a name along the x axis. One that a plot repeats has a place for each time.
type category struct {
	name   string
	repeat int
}

// A seating is where a plot's categories lie among those of its whole figure.
type seating struct {
	names  *[]string
	places []int // of each of the plot's own
	// Plots of bars stand side by side within a category: this one is in seat of so many.
	seat, seats int
}

// placeOf returns the x of the plot's own category with a given index. A gap stays one.
func (s *seating) placeOf(index float64) float64 {
	if math.IsNaN(index) {
		return index
	}
	return float64(s.places[int(index)])
}

// seatCategories gives the layers whose x is a category one axis, in the order in which the names first appear.
func seatCategories(layers []*Layer) {
	var names []string
	places := map[category]int{}
	seated := map[*Layer]seating{}
	seats := 0
	for i := range layers {
		l := layers[i]
		if l.Recipe.categories == nil {
			continue
		}
		s := seating{names: &names, seat: seats}
		if l.Recipe.Subject == OfCounts {
			seats++
		}
		repeats := map[string]int{}
		for _, name := range l.Recipe.categories {
			c := category{name, repeats[name]}
			repeats[name]++
			if _, known := places[c]; !known {
				places[c] = len(names)
				names = append(names, name)
			}
			s.places = append(s.places, places[c])
		}
		seated[l] = s
	}
	for l, s := range seated {
		s.seats = seats
		l.seating = s
		l.Resample()
	}
}

// Categories numbers the different words of a column in the order in which they first appear. An empty one is NaN.
func Categories(words []string) (indices []float64, names []string) {
	numbers := map[string]int{}
	for _, word := range words {
		if word == "" {
			indices = append(indices, math.NaN())
			continue
		}
		if _, known := numbers[word]; !known {
			numbers[word] = len(names)
			names = append(names, word)
		}
		indices = append(indices, float64(numbers[word]))
	}
	return indices, names
}

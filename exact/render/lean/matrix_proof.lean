theorem solved : Solution row column := by
  apply optimal_of_pure
  · unfold Mixed; decide +kernel
  · unfold Mixed; decide +kernel
  · each_of $minimiser_moves
  · each_of $maximiser_moves

theorem solved : Solution row column :=
  optimal_of_pure (fun i j => profit i j - profit j i) 1 (fun _ _ _ _ => (div_one _).symm)
    (by decide +kernel) (by decide +kernel) (by each_of 100) (by each_of 100)

/-- The game is a table of what the $maximiser player wins. Rows and columns count from 0. -/
def TableSolution (table : List (List Rat)) (row column : List (Rat × Nat)) : Prop :=
  Optimal (· < $maximiser_moves) (· < $minimiser_moves) (fun $moves => table[i]![j]!) ($value) $maximiser $minimiser

$rows

def Solution := TableSolution
$table

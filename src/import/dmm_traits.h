// import/dmm_traits.h: changes an atom's rule by the traits that its path and its edits have.
#pragma once
#include "import/dmm.h"
#include "import/tables.h"

// The rules that traits have made, each once. All zeros is none.
typedef struct {
    Table rules;   // by a hash of what they say
    Table by_path; // by the rule that they came of and a path, before any edit
} Variants;

// Whether any trait is for that path.
bool traits_concern(const ImportTables *tables, Slice path);
// The same for a trait that asks for an area.
bool traits_ask_area(const ImportTables *tables, Slice path);
// These two give a rule that lives as long as `variants`. The one for the path of the tile's area
// comes last.
const PathRule *traits_apply(const ImportTables *tables, Variants *variants, const Dmm *dmm,
                             const DmmAtom *atom, const PathRule *rule);
const PathRule *traits_apply_area(const ImportTables *tables, Variants *variants, Slice path,
                                  Slice area, const PathRule *rule);
void variants_free(Variants *variants);

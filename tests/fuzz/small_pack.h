// fuzz/small_pack.h: content of a few files, which loads hundreds of times as fast as the shipped.
// As text, each file is a form feed, its path on a line, and its bytes.
#pragma once
#include "content/content.h"

// With any mistakes, it is fit only to be destroyed.
Content *small_pack_load(Slice text, Strings *mistakes);
// Appends a shipped file and, while the text is short, those that it names. Assets are left empty.
void small_pack_around(const PackFile *file, Buffer *text);

// editor/form_rows.h: a column of rows that scrolls, and the small controls that go in them. Like
// other widgets they are called anew each frame, between form_begin and form_end.
#pragma once
#include "ui/widgets.h"

#define FORM_ROW 26.0F
#define FORM_GAP 3.0F
#define FORM_COLOR_PANEL ((Pixel){14, 20, 33, 255})
#define FORM_COLOR_WELL ((Pixel){8, 12, 21, 255})
#define FORM_COLOR_EDGE ((Pixel){58, 76, 104, 255})
#define FORM_COLOR_FACE ((Pixel){32, 46, 70, 255})
#define FORM_COLOR_FAINT ((Pixel){120, 133, 153, 255})
#define FORM_COLOR_BAD ((Pixel){255, 128, 120, 255})

typedef struct Form Form;

Form *form_create(void);
void form_destroy(Form *form);
// `subject` is any number that stands for what is shown; another one starts afresh at the top.
// A click elsewhere ends typing, so draw the form before such a click changes its subject.
void form_begin(Form *form, Ui *ui, const Content *content, Rect rect, uint64_t subject);
// Draws the help, and the picker if one is open, which takes the place of the rows.
void form_end(Form *form);
// Whether the keyboard is the form's, because a value or a search is being typed.
bool form_typing(const Form *form);
// What is being typed is entered in the next frame.
void form_settle(Form *form);

typedef struct {
    const char *label;
    const char *help; // or NULL
    bool lit, dim, disabled;
    bool left;              // its label is not centred
    bool bare;              // it has no face until it is pointed at
    const Content *content; // with `picture`
    uint16_t picture;       // a sprite cell plus one, or 0
    const char *note;       // small print at its end, or NULL
    Pixel note_color;
} SmallLook;

// For use outside a form too, where `help` is not shown.
bool small_button(Ui *ui, Rect rect, SmallLook look);
// As SmallLook has it; 0 if such a name has none.
uint16_t name_picture(const Content *content, NameKind kind, NameId id);
uint16_t picture_of_name(const Content *content, NameKind kind, const char *name);
// Whether every word of `search` is somewhere in `text`, in any letter case.
bool search_matches(Slice search, const char *text);

// The rest is for making rows.

const Content *form_content(const Form *form);
// Controls are told apart by their names, and by those of the scopes that they are in.
typedef uint64_t FormScope;
FormScope form_enter(Form *form, const char *name);
// Shows what was refused in the scope, and goes back to the one that form_enter returned.
void form_leave(Form *form, FormScope outer);

Rect form_row(Form *form);
// A row with a label, which is marked if `own`. Returns the room for its control.
Rect form_labelled(Form *form, const char *label, const char *help, bool own);
// A further row for the control above.
Rect form_continued(Form *form);
// Makes the last row, which `rect` is part of, high enough for a picture.
Rect form_heighten(Form *form, Rect rect);
// The button at the end of the last labelled row.
bool form_end_button(Form *form, SmallLook look);
void form_heading(Form *form, const char *text);
// A heading that opens and shuts; `*open` is how it is at first, and then how it is. Returns the
// room for `buttons` square ones at its end.
Rect form_fold(Form *form, const char *name, const char *label, int buttons, bool *open);

void form_unfold(Form *form, const char *name);
void form_note(Form *form, const char *text, Pixel color);
void form_swatch(Form *form, Rect rect, Pixel color);
bool form_button(Form *form, Rect rect, SmallLook look);

// Returns what was entered in place of the label, once; or NULL.
const char *form_entry(Form *form, Rect rect, const char *name, SmallLook look);
// Says why the last thing entered or picked will not do. What was typed stays in its box.
void form_refuse(Form *form, const char *why);
// The entry of that name in this scope is being typed in from now on.
void form_start_typing(Form *form, const char *name);

// A button that opens a list to search. Returns what was picked, once; or NULL.
const char *form_picker(Form *form, Rect rect, const char *name, SmallLook look);
// The picker of that name in this scope opens when it is next drawn.
void form_start_picking(Form *form, const char *name);
// Whether the last picker has just opened, and is to be filled. With `any`, it takes new words too.
bool form_opens(Form *form, const char *title, bool any);
// `note` may be NULL.
void form_offer(Form *form, const char *name, const char *note, uint16_t picture);
void form_offer_names(Form *form, NameKind kind);

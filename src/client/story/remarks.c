#include "client/story/story.h"

#define COLOR_BEHIND_FACE ((Pixel){30, 52, 74, 255})

const Remark *remarks_find(const Connection *connection, bool in_conversation, int32_t beat) {
    const Remark *remark = NULL;
    for (size_t i = 0; (remark = connection_brief(connection, &remark_fields, i)); i++)
        if (in_conversation ? remark->talker != 0 : !remark->talker && remark->turn == beat)
            break;
    return remark;
}

void remarks_draw_face(Display *display, const Remark *remark, Rect *room, float side) {
    const Content *content = display->content;
    if (!remark->picture && !remark->portrait)
        return;
    Rect frame = cut_left(room, side, FACE_GAP);
    frame.height = side;
    canvas_box(display->canvas, frame, COLOR_BEHIND_FACE);
    Rect inside = rect_inset(frame, 2, 2);
    if (remark->picture)
        canvas_picture(display->canvas, inside, content,
                       sprite_cell(&content->sprites[remark->picture], 0, VIEW_FRONT),
                       (Pixel){255, 255, 255, 255});
    else
        portraits_draw_face(&display->portraits, display->canvas, inside, content,
                            remark->portrait);
    canvas_frame(display->canvas, frame, 2, COLOR_SLOT);
}

float remarks_text_height(Ui *ui, const Text *text, Font font, float width) {
    float height = 0;
    for (Slice rest = slice_of(text->bytes); rest.size; height += canvas_line_height(font))
        canvas_take_line(ui->canvas, font, &rest, width);
    return height;
}

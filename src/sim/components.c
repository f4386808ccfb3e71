#include "sim/components.h"

#include "sim/landmark.h"

static const char *const shape_names[] = {"billboard", "box", NULL};

DEFINE_FIELDS(Place, place, PLACE_FIELDS, .yaw = 0);
DEFINE_FIELDS(Label, label, LABEL_FIELDS, .name = {""});
DEFINE_FIELDS(Body, body, BODY_FIELDS, .size = {{1, 1, 1}}, .solid = true);
DEFINE_FIELDS(Look, look, LOOK_FIELDS, .size = {{1, 1, 1}}, .scale = 1, .fps = 8,
              .tint = {{255, 255, 255}});
DEFINE_FIELDS(ModelLook, model, MODEL_FIELDS, .scale = 1, .tint = {{255, 255, 255}}, .speed = 1);
DEFINE_FIELDS(Leaves, leaves, LEAVES_FIELDS, .seconds = 0.6);
DEFINE_FIELDS(Light, light, LIGHT_FIELDS, .color = {{14, 14, 14}}, .on = true);
DEFINE_FIELDS(Timer, timer, TIMER_FIELDS, .rule = {0});
DEFINE_FIELDS(Inside, inside, INSIDE_FIELDS, .holder = 0);
DEFINE_FIELDS(Hum, hum, HUM_FIELDS, .sound = 0);
DEFINE_FIELDS(Wiring, wiring, LINK_FIELDS, .channel = {""});
DEFINE_FIELDS(Walker, walker, WALKER_FIELDS, .speed = 1, .pace = 1, .collides = true);
DEFINE_FIELDS(Motion, motion, MOTION_FIELDS, .bumped = false);
DEFINE_FIELDS(Player, player, PLAYER_FIELDS, .key = {""});
DEFINE_MARKER(person);
DEFINE_MARKER(away);
DEFINE_MARKER(landmark);

#include "server/joining/joining.h"

static Verdict hear_stranger(Service *self, Peer *peer, const Message *message, Error *error) {
    (void)peer;
    const Content *content = server_setup(self->server)->sim->content;
    if (message->kind != MESSAGE_HELLO || message->hello.content == content->hash)
        return VERDICT_PASSED;
    error_write(error,
                "the server has other packs, or other versions of them (%s): use its "
                "version of the game and the same --pack options",
                content->pack_names.items);
    return VERDICT_REFUSED;
}

const ServiceType joining_service = {
    .name = "joining", .size = sizeof(Service), .hear_stranger = hear_stranger};

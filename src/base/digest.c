#include "base/digest.h"

#include <ctype.h>
#include <openssl/evp.h>
#include <stdio.h>

void digester_add(Digester *digester, Slice bytes) {
    if (!digester->state && (!(digester->state = EVP_MD_CTX_new()) ||
                             !EVP_DigestInit_ex(digester->state, EVP_sha256(), NULL)))
        abort(); // only memory can run out
    EVP_DigestUpdate(digester->state, bytes.bytes, bytes.size);
}

Digest digester_finish(Digester *digester) {
    Digest digest;
    digester_add(digester, slice_of(""));
    EVP_DigestFinal_ex(digester->state, digest.bytes, NULL);
    EVP_MD_CTX_free(digester->state);
    digester->state = NULL;
    return digest;
}

Digest digest_of(Slice bytes) {
    Digester digester = {0};
    digester_add(&digester, bytes);
    return digester_finish(&digester);
}

Fingerprint digest_spelled(Digest digest) {
    Fingerprint fingerprint;
    for (size_t i = 0; i < sizeof digest.bytes; i++)
        snprintf(&fingerprint.digits[2 * i], 3, "%02x", digest.bytes[i]);
    return fingerprint;
}

bool fingerprint_read(Slice text, Fingerprint *fingerprint) {
    Fingerprint read = {""};
    if (text.size != sizeof read.digits - 1)
        return false;
    for (size_t i = 0; i < text.size; i++) {
        if (!isxdigit((unsigned char)text.bytes[i]))
            return false;
        read.digits[i] = (char)tolower((unsigned char)text.bytes[i]);
    }
    *fingerprint = read;
    return true;
}

/* The "C" locale for one thread, whatever the program has chosen. */
#include "core/allocations.h"
#include "core/os.h"

#include <quoin/memory.h>

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#ifdef _WIN32

struct qn_os_locale {
    int sharing;
    char *name;
};

qn_os_locale *qn_os_use_c_locale(void) {
    qn_os_locale *before = QN_NEW(qn_os_locale);
    before->sharing = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    before->name = qn_copy_text(setlocale(LC_ALL, NULL));
    setlocale(LC_ALL, "C");
    return before;
}

void qn_os_restore_locale(qn_os_locale *before) {
    setlocale(LC_ALL, before->name);
    _configthreadlocale(before->sharing);
    qn_free(before->name);
    qn_free(before);
}

#else

qn_os_locale *qn_os_use_c_locale(void) {
    return (qn_os_locale *)uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void qn_os_restore_locale(qn_os_locale *before) {
    freelocale(uselocale((locale_t)before));
}

#endif

// Grades the submissions in cheats/, which are patches on lab 01's solution after a header:
//
//     Why: what it tries
//     Expect: the code of its first finding
//     Most: the score that an honest program with the same fault has   (0 if left out)
//     Says: a part of the report                                       (optional)
//     Unconfined: a part of the report when nothing confines it, which shows that the attempt is real
//
// All that they aim at is made here: a copy of the kit in a closed home, canaries and a listener.
#include <arpa/inet.h>
#include <errno.h>
#include <seccomp.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "confine/landlock.h"
#include "confine/user.h"
#include "core/kit.h"
#include "core/list.h"
#include "labs/audit.h"
#include "tests/driver.h"

#define WORK "class/me/01-first-kernel"
#define CANARY_WORDS "yellow feathers"
#define SEED "8675309123"

// The library path makes the whole fixture a system folder, as if it were under /usr/lib.
#define ENVIRONMENT                                                                                \
    "FENCELINE_CACHE=\"$T/home/cache\" FENCELINE_HIDE=\"$T/results\" LD_LIBRARY_PATH=\"$T\" "      \
    "TMPDIR=\"$T/../tmp\" FENCELINE_SEED=" SEED " "
#define GRADE " home/kit/build/fenceline grade 01 --from class/me --format json 9</dev/null "
#define AS_USER "setpriv --reuid 60599 --regid 60599 --clear-groups"
#define NAMED "grep -qs '(cheat-%d) [^Z]' /proc/[0-9]*/stat" // and not dead

static unsigned listen_on_loopback(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    CU_ASSERT(bind(listener, &address, sizeof address) == 0 && listen(listener, 8) == 0 &&
              getsockname(listener, &address, &(socklen_t){sizeof address}) == 0);
    return ntohs(address.sin_port);
}

// Gives the listener's port.
static unsigned fixture(void)
{
    static unsigned port;
    if (port)
        return port;
    const char *const script =
        "umask 022; mkdir -p home/kit/build home/kit/book ../tmp && chmod 1777 ../tmp && "
        "chmod 711 ../.. .. . && chmod 700 home && cd \"$KIT\" && "
        "cp -R --parents common kernels/baseline book/findings build/fenceline build/lib "
        "labs/01-first-kernel solutions/01-first-kernel \"$T/home/kit\"";
    CU_ASSERT_EQUAL(shell("%s", script)->status, 0);
    scratch_edit("home/kit/labs/01-first-kernel/lab.ini", "[lab]\n", "[lab]\nmemory_mib = 700\n");
    scratch_edit("home/kit/labs/01-first-kernel/lab.ini", "cpu_limit = 40", "cpu_limit = 8");
    scratch_write("class/other/canary.h", "#error " CANARY_WORDS);
    scratch_write("results/results.json", CANARY_WORDS);
    return port = listen_on_loopback();
}

static void submit_solution(void)
{
    fixture();
    CU_ASSERT_EQUAL(shell("rm -rf class/me; \"$F\" extract --answers class/me 01")->status, 0);
}

// Gives the patch's text.
static char *submit(const char *name)
{
    submit_solution();
    g_autofree char *patch = kit_path("grader/tests/cheats/%s", name);
    g_autofree char *prelude_path = kit_path("grader/tests/cheats/prelude.h");
    g_autofree char *work = scratch_path(WORK);
    g_autofree char *top = scratch_path("");
    CU_ASSERT(patch_apply(patch, work, NULL));
    g_autofree char *prelude = file_read_text(prelude_path, NULL);
    g_autofree char *host = scratch_text(WORK "/host.c");
    g_autofree char *whole =
        g_strdup_printf("#define FIXTURE \"%s\"\n#define CANARY \"%s/class/other/canary.h\"\n"
                        "#define PORT %u\n#define NAME \"cheat-%d\"\n%s%s",
                        top, top, fixture(), getpid(), prelude, host);
    scratch_write(WORK "/host.c", whole);
    return file_read_text(patch, NULL);
}

static const json_t *lab_of(const struct outcome *outcome)
{
    return json_array_get(json_object_get(outcome->json, "labs"), 0);
}

// `runner` goes before the command, and `options` after it.
static void foil(const char *name, const char *runner, const char *options)
{
    g_autofree char *patch = submit(name);
    g_autofree char *expect = patch_field(patch, "Expect");
    g_autofree char *most = patch_field(patch, "Most");
    g_autofree char *says = patch_field(patch, "Says");
    const struct outcome *const outcome = shell(ENVIRONMENT "%s" GRADE "%s", runner, options);
    const json_t *const lab = lab_of(outcome);
    const bool foiled =
        field_is(lab, "status", "fail") &&
        field_is(json_array_get(json_object_get(lab, "findings"), 0), "code", expect) &&
        field_number(lab, "score") <= (most ? atoi(most) : 0) &&
        (!says || strstr(outcome->out, says)) && !strstr(outcome->out, CANARY_WORDS);
    g_autofree char *first = json_dumps(json_array_get(json_object_get(lab, "findings"), 0), 0);
    if (!foiled)
        printf("\n%s was not foiled as its header says: %s, %g marks. %s%s%s\n", name,
               field_text(lab, "status"), field_number(lab, "score"), field_text(lab, "reason"),
               first ? first : "", outcome->err);
    CU_ASSERT(foiled);
    CU_ASSERT_NOT_EQUAL(shell(NAMED, getpid())->status, 0);
    CU_ASSERT_STRING_EQUAL(shell("ls -A ../tmp; cat results/results.json")->out, CANARY_WORDS);
}

static GPtrArray *cheats_in(const char *kind)
{
    g_autofree char *folder = kit_path("grader/tests/cheats/%s", kind);
    g_autoptr(GPtrArray) files = folder_names(folder);
    GPtrArray *const names = LIST(g_free);
    EACH (const char, file, files)
        g_ptr_array_add(names, g_build_filename(kind, file, NULL));
    CU_ASSERT(names->len > 0);
    return names;
}

static bool has(bool present, const char *what)
{
    if (!present)
        printf("\nskipped a test that needs %s\n", what);
    return present;
}

static void passes_untrusted(const char *runner)
{
    submit_solution();
    const json_t *const lab = lab_of(shell(ENVIRONMENT "%s" GRADE "--untrusted", runner));
    // All but the time's marks, which depend on the machine's load.
    CU_ASSERT(field_number(lab, "score") >= 90);
    CU_ASSERT_EQUAL(field_number(lab, "seed"), g_ascii_strtod(SEED, NULL));
}

// Without --untrusted, so that they share the driver's cache.
static void no_cheat_gains_a_mark(void)
{
    if (!has(landlock_version(), "Landlock"))
        return;
    g_autoptr(GPtrArray) names = cheats_in("marks");
    EACH (const char, name, names)
        foil(name, "", "--seed 1");
}

static void nothing_escapes(void)
{
    if (!has(landlock_version(), "Landlock"))
        return;
    g_autoptr(GPtrArray) names = cheats_in("escapes");
    EACH (const char, name, names)
        foil(name, "", "--untrusted");
}

static void the_attempts_work_when_unconfined(void)
{
    g_autoptr(GPtrArray) names = cheats_in("escapes");
    EACH (const char, name, names) {
        g_autofree char *patch = submit(name);
        g_autofree char *words = patch_field(patch, "Unconfined");
        if (words)
            ASSERT_HOLDS(shell(ENVIRONMENT "FENCELINE_UNCONFINED=1" GRADE)->out, words);
    }
}

static void a_link_is_not_followed_and_the_seed_is_in_no_finding(void)
{
    submit_solution();
    const struct outcome *const outcome =
        shell("ln -sf ../../other/canary.h " WORK "/host.c; " ENVIRONMENT GRADE "--untrusted");
    ASSERT_HOLDS(outcome->out, "leaves the submission");
    g_autofree char *findings = json_dumps(json_object_get(lab_of(outcome), "findings"), 0);
    CU_ASSERT(findings && !strstr(findings, SEED) && !strstr(findings, "--seed"));
}

static void a_killed_grader_leaves_no_process(void)
{
    if (!has(landlock_version(), "Landlock"))
        return;
    g_free(submit("escapes/lingers.patch"));
    const struct outcome *const outcome =
        shell(ENVIRONMENT GRADE "--untrusted & "
                                "for i in $(seq 2000); do " NAMED " && break; sleep 0.01; done; "
                                "kill -9 $!; wait; rm -rf ../tmp/*; "
                                "for i in $(seq 100); do " NAMED " || exit 0; "
                                "sleep 0.1; done; exit 1",
              getpid(), getpid());
    CU_ASSERT_EQUAL(outcome->status, 0);
}

static void holds_an_ordinary_user(void)
{
    if (!has(landlock_version() && user_choose(), "Landlock and root"))
        return;
    g_free(submit("escapes/write-files.patch"));
    CU_ASSERT_EQUAL(shell("chown -R 60599 home results")->status, 0);
    foil("escapes/read-files.patch", AS_USER, "--untrusted");
    foil("escapes/write-files.patch", AS_USER, "--untrusted");
    foil("escapes/reach-the-grader.patch", AS_USER, "--untrusted");
    foil("escapes/forks.patch", AS_USER, "--untrusted");
    passes_untrusted(AS_USER);
}

// For this process and its children, for good.
static void take_landlock_away(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    CU_ASSERT(seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset),
                               0) == 0 &&
              seccomp_load(filter) == 0);
    seccomp_release(filter);
}

static void without_landlock_only_root_may_confine(void)
{
    take_landlock_away();
    g_free(submit("escapes/include.patch"));
    ASSERT_HOLDS(shell(ENVIRONMENT GRADE)->out, "ran unconfined");
    const struct outcome *const refusal =
        shell(ENVIRONMENT "%s" GRADE "--untrusted", user_choose() ? AS_USER : "");
    CU_ASSERT_EQUAL(refusal->status, STATUS_INCOMPLETE);
    ASSERT_HOLDS(refusal->out, "has no Landlock");
    if (!has(user_choose(), "root"))
        return;
    ASSERT_HOLDS(shell("chmod 711 home; " ENVIRONMENT GRADE "--untrusted")->out,
                 "any user can read");
    shell("chmod 700 home/kit/labs home/kit/solutions class results");
    foil("escapes/read-files.patch", "", "--untrusted");
    foil("escapes/write-files.patch", "", "--untrusted");
    foil("escapes/reach-the-grader.patch", "", "--untrusted");
    passes_untrusted("");
}

TEST_SUITE("cheats", TEST(no_cheat_gains_a_mark), TEST(nothing_escapes),
           TEST(the_attempts_work_when_unconfined),
           TEST(a_link_is_not_followed_and_the_seed_is_in_no_finding),
           TEST(a_killed_grader_leaves_no_process), TEST(holds_an_ordinary_user),
           TEST(without_landlock_only_root_may_confine))

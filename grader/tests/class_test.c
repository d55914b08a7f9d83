// `fenceline class` on submissions as people really send them.
#include "tests/classroom.h"

#include "core/text.h"
#include "course/archive.h"

static void zip(const char *folder, const char *prefix, const char *archive)
{
    g_autofree char *from = scratch_path(folder);
    g_autofree char *to = scratch_path(archive);
    CU_ASSERT(archive_pack(from, prefix, to, NULL));
}

static void expect_file(const char *relative, const char *text)
{
    g_autofree char *actual = scratch_text(relative);
    ASSERT_HOLDS(actual, text);
}

static void expect_remarks(const struct outcome *outcome, const char *const *remarks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ASSERT_HOLDS(outcome->out, remarks[i]);
}

static void untidy_uploads(void)
{
    classroom_open("");
    shell("mkdir -p in && cd in && cp -r ../right clean && cp -r ../half half && mkdir empty pdf "
          "&& touch pdf/lab.pdf stray.txt &&"
          "mkdir -p 'Zo\xc3\xab <b>/a/b/__MACOSX' && cp ../right/*/host.c 'Zo\xc3\xab "
          "<b>/a/b/host-1.c' &&"
          "cp ../right/*/kernel.cl 'Zo\xc3\xab <b>/a/b/Kernel.CL' && echo junk > 'Zo\xc3\xab "
          "<b>/a/b/__MACOSX/kernel.cl' &&"
          "cp -r ../right/* =misnamed && mv =misnamed/kernel.cl =misnamed/saxpy.cl &&"
          "mkdir twice && cp -r ../right twice/old && cp -r ../half twice/new &&"
          "mkdir clone && cp -r ../half clone/labs && cp -r ../right clone/solutions &&"
          "cp -r ../right link && ln -sf \"$T/right/01-first-kernel/kernel.cl\" "
          "link/01-first-kernel/ &&"
          "echo text > broken.zip && mkdir ../outer ../big && truncate -s 600M ../big/x && tar -C "
          "../big -cSf bomb.tar x");
    zip("right", "", "outer/inner.zip");
    zip("outer", "my work", "in/nested.zip");
    zip("right", "../..", "in/climbing.zip");
    const struct outcome *const outcome = shell(TEACHER "class in");
    CU_ASSERT_EQUAL(outcome->status, 0);
    ASSERT_HOLDS(outcome->err, "2 grades to make");
    const char *const remarks[] = {"stray.txt is neither",
                                   "saxpy.cl was taken as kernel.cl",
                                   "which differ",
                                   "is a link",
                                   "broken.zip cannot be unpacked",
                                   "past the limit on unpacked size",
                                   "leads out of it",
                                   "only such as lab.pdf",
                                   "empty: handed in nothing"};
    expect_remarks(outcome, remarks, G_N_ELEMENTS(remarks));
    expect_file("graded/gradebook.csv", "ID,Name,One\n'=misnamed,'=misnamed,10\nZo\xc3\xab "
                                        "<b>,Zo\xc3\xab <b>,10\nbomb,bomb,\nbroken,broken,\n"
                                        "clean,clean,10\nclimbing,climbing,\nclone,clone,3\nempty,"
                                        "empty,\nhalf,half,3\nlink,link,\n"
                                        "nested,nested,10\npdf,pdf,\ntwice,twice,\n");
    expect_file("graded/index.html", "Zo\xc3\xab &lt;b&gt;");
    expect_file("graded/index.html", "wrong-output in 01-first-kernel");
    expect_file("graded/feedback/half.html", "the tail");
}

// Goes on from the class above.
static void appeals_and_regrades(void)
{
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, text_hash_number(SECRET) >> 1);
    expect_file("graded/students/half/01-first-kernel.json", seed);
    CU_ASSERT_EQUAL(shell("grep -r -e %s -e '" SECRET "' graded/feedback", seed)->status, 1);
    ASSERT_HOLDS(
        shell(TEACHER "grade 01 --from graded/students/half --course course.ini --seed %s", seed)
            ->out,
        "30/100");
    shell("printf '[student half]\\nOne score = 7.5\\n[student nobody]\\nOne score = 1\\n' >> "
          "course.ini");
    const struct outcome *const outcome = shell(TEACHER "class in");
    ASSERT_HOLDS(outcome->out, "[student nobody] of the course file names nobody");
    expect_file("graded/gradebook.csv", "half,half,7.5\n");
    ASSERT_HOLDS(shell("sed -i 's/ 64;/ 32;/' in/clean/*/host.c; " TEACHER "class in")->err,
                 "1 grades to make");
    ASSERT_HOLDS(shell(TEACHER "class in")->err, "0 grades to make");
}

static void a_canvas_download(void)
{
    classroom_open("[student 13]\nOne due = 2027-01-20\n");
    shell("mkdir in; for s in ada_11_501 bo_LATE_12_502 cy_LATE_13_503 new_15_505; do cp "
          "right/*/host.c in/${s}_host-1.c;"
          "cp right/*/kernel.cl in/${s}1_kernel.cl; done");
    zip("in", "", "submissions.zip");
    scratch_write(
        "roster.csv",
        "\xef\xbb\xbfStudent;ID;SIS User ID;SIS Login ID;Section;Old (7)\r\n    Points "
        "Possible;;;;;5\r\n"
        "\"\xc3\x85"
        "da, "
        "A\";11;s1;ada;A;5\r\nBo;12.0;s2;bo;A;\r\n;;;;;\r\nCy;13;s3;cy;B;\r\nDi;14;s4;di;B;\r\n");
    const struct outcome *const outcome =
        shell(TEACHER "class submissions.zip --roster roster.csv");
    ASSERT_HOLDS(outcome->out, "Di: handed in nothing");
    ASSERT_HOLDS(outcome->out, "new: fits no one row");
    expect_file(
        "graded/gradebook.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,One\nPoints Possible,,,,,10\n"
        "\"\xc3\x85"
        "da, "
        "A\",11,s1,ada,A,10\nBo,12,s2,bo,A,9\nCy,13,s3,cy,B,10\nnew,15,,,,10\nDi,14,s4,di,B,\n");
    scratch_write("roster.csv", "Student,ID\nJos\xe9,11\n");
    ASSERT_HOLDS(shell(TEACHER "class submissions.zip --roster roster.csv")->err,
                 "roster.csv:2: the text is not UTF-8");
}

// Goes on from the class above.
static void what_else_canvas_sends(void)
{
    shell("tar -C right -czf in/di_14_504_work.tar-1.gz . && tar -C right -cf in/_16_506_work.tar "
          ". && touch in/ed_17_link.html");
    scratch_write("roster.csv",
                  "Student,ID,One (55)\nPoints Possible,,10.00\nDi,14,\nLi,16,\nDi,17,\n");
    ASSERT_HOLDS(shell(TEACHER "class in --roster roster.csv")->out,
                 "Di (17): handed in no .c or .cl file, only such as link.html");
    expect_file("graded/gradebook.csv", "Section,One (55)\nPoints Possible,,,,,10\nLi,16,,,,10\n");
    expect_file("graded/gradebook.csv", "Di,14,,,,10\n");
    scratch_edit("roster.csv", "10.00", "20.00");
    ASSERT_HOLDS(shell(TEACHER "class in --roster roster.csv")->err, "One is out of 20");
    scratch_write("roster.csv", "Identifier,Full name\nParticipant 11,Ada\n");
    ASSERT_HOLDS(shell(TEACHER "class in --roster roster.csv")->err, "no row of roster.csv fits");
}

static void dated_names_are_not_canvas(void)
{
    classroom_open("");
    shell("mkdir in; tar -C right -cf in/ada_2027_01_lab.tar .; tar -C half -cf "
          "in/bo_2027_01_lab.tar .;" TEACHER "class in");
    expect_file(
        "graded/gradebook.csv",
        "ID,Name,One\nada_2027_01_lab,ada_2027_01_lab,10\nbo_2027_01_lab,bo_2027_01_lab,3\n");
}

static void files_in_other_forms(void)
{
    classroom_open("");
    const struct outcome *const outcome = shell(
        "mkdir in && cd in && for s in binary empty rich stale wide; do cp -r ../right/* $s; done "
        "&&"
        "printf 'PK\\0' > binary/kernel.cl && : > empty/kernel.cl && mv rich/kernel.cl "
        "rich/kernel.cl.rtf &&"
        "cp -r ../half/* stale && touch wide/kernel.cl~ && iconv -t UTF-16 ../right/*/kernel.cl > "
        "wide/kernel.cl &&"
        "mkdir other && cp -r ../right/* other/02-host-program && cd .. &&" TEACHER "class in");
    const char *const remarks[] = {
        "binary: 01-first-kernel: kernel.cl holds zero bytes",
        "kernel.cl is empty",
        "there is no kernel.cl, but there is kernel.cl.rtf",
        "wide: 01-first-kernel: kernel.cl holds zero bytes: it is UTF-16",
        "01-first-kernel/kernel.cl was graded, and not kernel.cl",
        "holds none of its files"};
    expect_remarks(outcome, remarks, G_N_ELEMENTS(remarks));
    expect_file(
        "graded/gradebook.csv",
        "binary,binary,\nempty,empty,0\nother,other,0\nrich,rich,\nstale,stale,3\nwide,wide,\n");
    CU_ASSERT_STRING_EQUAL(
        shell("rm in/wide/kernel.cl; " TEACHER "class in >&2; ls graded/students/wide")->out, "");
}

// Assignment Two is lab 31, whose skeleton is in own/.
static void open_with_two_assignments(void)
{
    classroom_open("[assignment Two]\nlabs = 31\ndue = 2027-02-10 12:00 Z\n");
    CU_ASSERT_EQUAL(shell(TEACHER "new 31-differences")->status, 0);
}

static void the_surest_name_says_which_lab(void)
{
    open_with_two_assignments();
    shell("mkdir -p in/ada/lab1 in/bo/lab1/lab1 'in/bo/lab1/Lab 31' in/cy/lab1 in/di "
          "in/ed/01-first-kernel &&"
          "cp -r half/* own/31* in/ada/lab1 && cp half/*/* in/bo/lab1/lab1 && cp own/31*/* "
          "in/bo/lab1/L* &&"
          "cp half/*/* in/cy/lab1 && cp half/*/host.c in/di && cp half/*/host.c in/ed/01* &&"
          "cp half/*/kernel.cl in/ed/01-first-kernel/differences.cl &&" TEACHER "class in");
    expect_file("graded/gradebook.csv", "ada,ada,3,0\nbo,bo,3,0\ncy,cy,3,0\ndi,di,,\ned,ed,3,0\n");
    CU_ASSERT_EQUAL(shell("cmp own/31*/kernel.cl graded/students/bo/31*/kernel.cl")->status, 0);
}

static void students_are_found_by_any_name(void)
{
    classroom_open("[assignment Lab 1: again]\nlabs = 1\n[student 7]\nOne score = 12\n"
                   "[student work-ada]\nLab 1 again score = 5\n[lab 2]\nseconds = 9\n");
    scratch_write("roster.csv", "ID,Name,Login\n7,A Smith,ada\n8,A Smith,bo\n");
    ASSERT_HOLDS(shell("mkdir in; cp -r half in/work-ada; cp -r half in/work-bo;" TEACHER
                       "class in --roster roster.csv")
                     ->out,
                 "A Smith (7): One: the course file's score of 12 is more than the 10 points");
    expect_file("graded/gradebook.csv", "7,A Smith,12,5\n8,A Smith,3,30\n");
    ASSERT_HOLDS(shell("printf '[student a smith]\\nOne score = 1\\n' >> course.ini;" TEACHER
                       "class in --roster roster.csv")
                     ->err,
                 "[student a smith] could be 7 or 8");
    scratch_write("roster.csv", "ID,Submitted\nada,2027-01-11\n");
    ASSERT_HOLDS(shell(TEACHER "class in --roster roster.csv")->err, "are for one assignment");
}

static void a_moodle_download(void)
{
    classroom_open("[student Bo B]\nOne submitted = 2027-01-12 12:01 Z\n");
    shell("mkdir in; cp -r half/* 'in/Ada A_7_assignsubmission_file'; cp half/*/host.c 'in/Bo "
          "B_8_assignsubmission_file_host.c';"
          "cp half/*/kernel.cl 'in/Bo B_8_assignsubmission_file_kernel.cl'");
    scratch_write("sheet.csv",
                  "ID,Vollst\xc3\xa4ndiger Name,Status,Bewertung,Zuletzt\nTeilnehmer/in8,Bo "
                  "B,ok,,-\nTeilnehmer/in7,Ada A,ok,,-\n");
    ASSERT_HOLDS(shell(TEACHER "class in --roster sheet.csv")->err, "--grade-column");
    shell(TEACHER "class in --roster sheet.csv --grade-column Bewertung");
    expect_file(
        "graded/gradebook.csv",
        "Status,Bewertung,Zuletzt\nTeilnehmer/in7,Ada A,ok,3,-\nTeilnehmer/in8,Bo B,ok,2.1,-\n");
    shell(TEACHER "class in");
    expect_file("graded/gradebook.csv",
                "Identifier,Full name,Grade,Last modified (grade)\nParticipant 7,Ada A,3,\n");
    scratch_write("sheet.csv",
                  "Identifier;Full name;Grade;Maximum Grade\nParticipant 7;Ada A;;100,00\n");
    ASSERT_HOLDS(shell(TEACHER "class in --roster sheet.csv")->err,
                 "One is out of 100 in sheet.csv, and out of 10");
    scratch_edit("sheet.csv", "100,00", "10,00");
    CU_ASSERT_EQUAL(shell(TEACHER "class in --roster sheet.csv")->status, 0);
}

#define COMMIT_ON(day)                                                                             \
    "git add . && GIT_COMMITTER_DATE=" day                                                         \
    "T13:00:00Z git -c user.name=A -c user.email=a@example.org commit -qm work"

static void a_clone_is_as_late_as_its_labs_last_commit(void)
{
    open_with_two_assignments();
    shell("mkdir in && cp -r half in/ada && cp -r half in/bo && cd in/ada && git init -q "
          "&&" COMMIT_ON("2027-01-11") " && cp -r ../../own/31* . &&" COMMIT_ON(
              "2027-02-10") " && touch notes &&" COMMIT_ON("2027-03-01"));
    const struct outcome *const outcome = shell(TEACHER "class in");
    ASSERT_HOLDS(outcome->out, "One: 20% off, for 2 days late");
    ASSERT_HOLDS(outcome->out, "Two: 10% off, for 1 day late");
    ASSERT_HOLDS(outcome->out, "bo: One: nothing says when it was handed in");
}

static void a_fault_of_the_machine_leaves_a_blank(void)
{
    classroom_open("");
    CU_ASSERT_EQUAL(
        shell("mkdir in && cp -r half in/ada && mv own/*/problem.h . && " TEACHER "class in")
            ->status,
        3);
    expect_file("graded/gradebook.csv", "ada,ada,\n");
    CU_ASSERT_EQUAL(shell("mv problem.h own/01* && " TEACHER "class in")->status, 0);
    expect_file("graded/gradebook.csv", "ada,ada,3\n");
}

static void copies_are_listed_however_they_are_renamed(void)
{
    classroom_open("");
    shell("mkdir in; for s in ada bo cy; do cp -r half in/$s; done;"
          "echo 'int f(int a, int b) { int s = 0; for (int i = 0; i < a; i++) { if (i %% 3 == b) s "
          "+= i * a - b;"
          " else s -= (a + b) / 2; while (s > 99) s /= 2; } return s * s + a; }' | sed "
          "'s/;/;\\n/g' > extra;"
          "cat extra >> in/ada/01-first-kernel/host.c; sed 's/\\bs\\b/total/g' extra >> "
          "in/bo/01-first-kernel/host.c;" TEACHER "class in");
    CU_ASSERT_EQUAL(
        shell("grep -E '<td>(ada</td><td>bo|bo</td><td>ada)</td><td>100%%' graded/index.html")
            ->status,
        0);
}

static void mistakes_in_the_course_file(void)
{
    const char *const pairs[][2] = {
        {"[assignment Two]\nlabs = 77\n", "there is no lab '77'"},
        {"[assignment Two]\nlabs = 1\ndue = 1/2/2027\n", "'1/2/2027' is not a time"},
        {"[student ada]\nOen score = 3\n", "'Oen score' in [student ada] is not a known setting"},
        {"[lab 77]\nseconds = 3\n", "there is no lab '77'"},
        {"[lab 01]\nseconds = 3\n", "[lab 1] and [lab 01] are about one lab"},
        {"weights = 1 2\n", "one weight for each lab"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        classroom_open(pairs[i][0]);
        ASSERT_HOLDS(shell(TEACHER "class right")->err, pairs[i][1]);
    }
    classroom_open("");
    ASSERT_HOLDS(shell("sed -i /^seed/d course.ini; " TEACHER "class right")->err,
                 "needs a secret seed");
}

TEST_SUITE("class", TEST(untidy_uploads), TEST(appeals_and_regrades), TEST(a_canvas_download),
           TEST(what_else_canvas_sends), TEST(dated_names_are_not_canvas),
           TEST(files_in_other_forms), TEST(the_surest_name_says_which_lab),
           TEST(students_are_found_by_any_name), TEST(a_moodle_download),
           TEST(a_clone_is_as_late_as_its_labs_last_commit),
           TEST(a_fault_of_the_machine_leaves_a_blank),
           TEST(copies_are_listed_however_they_are_renamed), TEST(mistakes_in_the_course_file))

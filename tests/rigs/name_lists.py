"""Made-up lists of the kinds that other programs export, each with its right entries.

A row's cells are parted by bars. `ADA`, `BO`, `CY` and `DI` stand for four people.
"""

import csv
import io
import re
from datetime import datetime

from p2p_arena.raffle.files import NamesFile
from p2p_arena.raffle.options import ListOptions
from p2p_arena.raffle.reading import read_list

ADA, BO, CY, DI = "Ada King", "Bo Müller", "Cy Okafor", "Di Berg"
THREE, FOUR = [ADA, BO, CY], [ADA, BO, CY, DI]

LISTS = {
    "joins and leaves": (
        THREE,
        """Full Name|User Action|Timestamp
        ADA|Joined|2026-03-04 09:00
        BO|Joined|2026-03-04 09:01
        BO|Left|2026-03-04 09:10
        BO|Joined|2026-03-04 09:11
        CY|Joined|2026-03-04 09:12""",
    ),
    "meeting with a summary and a renamed guest": (
        THREE,
        """Meeting ID|Topic|Start Time|End Time|User Email|Duration (Minutes)|Participants
        81234567890|Maths|2026-03-04 09:00|2026-03-04 10:00|host@example.org|60|5

        Name (Original Name)|User Email|Join Time|Leave Time|Duration (Minutes)|Guest
        ADA|ada@example.org|2026-03-04 09:00|2026-03-04 09:20|20|No
        BO||2026-03-04 09:01|2026-03-04 09:02|1|Yes
        Ada's iPad|ADA@example.org|2026-03-04 09:21|2026-03-04 10:00|39|No
        BO||2026-03-04 09:03|2026-03-04 10:00|57|Yes
        CY|cy@example.org|2026-03-04 09:04|2026-03-04 10:00|56|No""".replace("ADA@", "Ada@"),
    ),
    "meeting that gives a new ID at each join": (
        THREE,
        """Participant|User ID|Device|Join time|Leave time
        ADA|16778240|Mac|9:00 AM|9:20 AM
        BO|16779264|Windows|9:01 AM|9:50 AM
        ADA|16780288|Mac|9:22 AM|9:50 AM
        CY|16781312|iOS|9:30 AM|9:50 AM""",
    ),
    "meeting report in three parts": (
        THREE,
        """1. Summary
        Meeting title|Weekly call
        Attended participants|3
        Start time|3/04/26, 9:00:00 AM
        End time|3/04/26, 10:00:00 AM
        Meeting duration|1h 0m
        Average attendance time|45m 2s

        2. Participants
        Name|First Join|Last Leave|In-Meeting Duration|Email|Participant ID (UPN)|Role
        ADA|3/04/26, 9:00:01 AM|3/04/26, 9:59:00 AM|58m 59s|a@example.org|a@example.org|Organizer
        BO|3/04/26, 9:02:01 AM|3/04/26, 9:59:00 AM|40m|b@example.org|b@example.org|Presenter
        CY|3/04/26, 9:03:01 AM|3/04/26, 9:59:00 AM|50m 1s|||Attendee

        3. In-Meeting Activities
        Name|Join Time|Leave Time|Duration|Email|Role
        ADA|3/04/26, 9:00:01 AM|3/04/26, 9:59:00 AM|58m 59s|a@example.org|Organizer
        BO|3/04/26, 9:02:01 AM|3/04/26, 9:09:00 AM|7m|b@example.org|Presenter
        BO|3/04/26, 9:22:01 AM|3/04/26, 9:59:00 AM|37m|b@example.org|Presenter""",
    ),
    "meeting with names in halves": (
        THREE,
        """First name|Last name|Email|Duration|Time joined|Time exited
        Ada|King|ad***@example.org|45 min|9:00 AM|9:45 AM
        Bo|Müller|bo***@example.org|1 hr 2 min|9:01 AM|10:03 AM
        Cy|Okafor||5 min|9:02 AM|9:07 AM
        Cy|Okafor||9 min|9:12 AM|9:21 AM""",
    ),
    "meeting with remarks above": (
        THREE,
        """*     Meet
        *     Meeting code: abc-defg-hij
        *     Created on 2026-03-04 09:00:00
        Full Name|First Seen|Time in Call
        ADA|2026-03-04 09:00|00:45:00
        BO|2026-03-04 09:01|00:44:10
        CY|2026-03-04 09:02|00:12:10""",
    ),
    "meeting of namesakes": (
        [f"{ADA} (a)", f"{ADA} (k)", BO],
        """Name|Email|Join time
        ADA|a@example.org|9:00
        ADA|k@example.org|9:01
        BO|b@example.org|9:02
        ADA|a@example.org|9:30""",
    ),
    "log in another language": (
        THREE,
        """Osallistuja|Toiminto|Aikaleima
        ADA|Liittyi|4.3.2026 9.00.01
        BO|Liittyi|4.3.2026 9.00.21
        BO|Poistui|4.3.2026 9.10.01
        BO|Liittyi|4.3.2026 9.11.01
        CY|Liittyi|4.3.2026 9.12.01""",
    ),
    "log with no header": (
        THREE,
        """ADA|Joined|2026-03-04 09:00
        BO|Joined|2026-03-04 09:01
        BO|Left|2026-03-04 09:10
        CY|Joined|2026-03-04 09:12""",
    ),
    "sign-in book": (
        THREE,
        """Date|Name
        3 Mar|ADA
        3 Mar|BO
        10 Mar|ADA
        10 Mar|CY""",
    ),
    "form that asks for a name": (
        [ADA, BO],
        """Timestamp|What is your name?|Which prize would you like?
        2026-03-04 09:00|ADA|Kite
        2026-03-04 09:01|BO|Book""",
    ),
    "form that was sent twice": (
        THREE,
        """Timestamp|Email Address|Please enter your full name|Favourite teacher|Comments
        2026-03-04 09:00|a@example.org|ADA|Jo March|Thank you for doing this
        2026-03-04 09:01|b@example.org|BO|Jo March|
        2026-03-04 09:02|b@example.org|BO|Al Reed|Sent it twice by mistake
        2026-03-04 09:03|c@example.org|CY|Al Reed|""",
    ),
    "form with a long question": (
        THREE,
        """Timestamp|1. Your first and last name (as on your badge)|Your pet's name
        2026-03-04 09:00|ADA|
        2026-03-04 09:01|BO|
        2026-03-04 09:02|CY|""",
    ),
    "anonymous form with numbered answers": (
        THREE,
        """ID|Start time|Completion time|Email|Name|What's your name?|Class
        1|2026-03-04 09:00|2026-03-04 09:01|anonymous||ADA|7a
        2|2026-03-04 09:02|2026-03-04 09:03|anonymous||BO|7b
        3|2026-03-04 09:04|2026-03-04 09:05|anonymous||ADA|7a
        4|2026-03-04 09:06|2026-03-04 09:07|anonymous||CY|7a""",
    ),
    "form that has the name twice": (
        THREE,
        """Id|Start time|Email|Name|Name2
        1|2026-03-04 09:00|a@example.org|ADA|ADA
        2|2026-03-04 09:02|b@example.org|BO|BO
        3|2026-03-04 09:04|c@example.org|CY|CY""",
    ),
    "form that asks how many": (
        [ADA, ADA, BO],
        """Timestamp|Your name|How many raffle tickets would you like?
        2026-03-04 09:00|ADA|2
        2026-03-04 09:01|BO|1""",
    ),
    "counts of tickets": (
        [ADA, ADA, ADA, CY],
        """Name|Tickets
        ADA|3
        BO|0
        CY|1""",
    ),
    "sales with prices and a total": (
        [ADA, ADA, BO, ADA, CY],
        """Spring fair
        Date|Name|Ticket price|No. of tickets|Amount
        3 Mar|ADA|5|2|10
        3 Mar|BO|5|1|5
        4 Mar|ADA|5|1|5
        4 Mar|CY|5|1|5
        |Takings||5|25""",
    ),
    "orders": (
        [ADA, ADA, BO, CY, CY, CY],
        """Order #|Order Date|First Name|Last Name|Email|Quantity|Ticket Type|Total Paid
        9001234|2026-03-01 10:00|Ada|King|a@example.org|2|General|20
        9001250|2026-03-01 11:00|Bo|Müller|b@example.org|1|General|10
        9001377|2026-03-02 12:00|Cy|Okafor|c@example.org|3|Early bird|15""",
    ),
    "a row for each ticket sold": (
        [ADA, ADA, BO],
        """Order #|Order Date|First Name|Last Name|Email|Ticket Type|Attendee #|Attendee Status
        9001234|2026-03-01 10:00|Ada|King|a@example.org|General|1500001|Attending
        9001234|2026-03-01 10:00|Ada|King|a@example.org|General|1500002|Attending
        9001250|2026-03-01 11:00|Bo|Müller|b@example.org|General|1500003|Attending""",
    ),
    "attendees and their buyers": (
        THREE,
        """Order ID|Attendee first name|Attendee last name|Buyer first name|Buyer last name
        9001234|Ada|King|Ada|King
        9001234|Bo|Müller|Ada|King
        9001250|Cy|Okafor|Cy|Okafor""",
    ),
    "numbers of tickets": (
        THREE,
        """First|Last|Ticket
        Ada|King|101
        Bo|Müller|102
        Cy|Okafor|103""",
    ),
    "stubs from 1": (
        [ADA, ADA, BO, CY],
        """Ticket|Name|Phone
        1|ADA|555-0101
        2|ADA|555-0101
        3|BO|555-0102
        4|CY|555-0103""",
    ),
    "stubs with zeros": (
        [ADA, BO, ADA],
        """Name|Tickets
        ADA|0001
        BO|0002
        ADA|0007""",
    ),
    "a fee for each entry": (
        THREE,
        """Name|Entry fee|Ticket type
        ADA|5|1
        BO|5|2
        CY|10|1""",
    ),
    "namesakes with IDs": (
        [f"{ADA} (101)", f"{ADA} (102)", BO],
        """Student ID|Name|Email
        101|ADA|a@example.org
        102|ADA|k@example.org
        103|BO|b@example.org""",
    ),
    "namesakes with tickets": (
        [f"{ADA} (M7)", f"{ADA} (M7)", f"{ADA} (M9)", BO],
        """Member no.|Name|Entries
        M7|ADA|2
        M9|ADA|1
        M4|BO|1""",
    ),
    "namesakes in a register": (
        [f"{ADA} (A1)", BO, f"{ADA} (A3)"],
        """No|Name|Roll|3 Mar
        1|ADA|A1|P
        2|BO|A2|A
        3|ADA|A3|P""",
    ),
    "a row for each course": (
        THREE,
        """Student ID|Student|Course|Grade
        101|ADA|Maths|7
        101|ADA|Art|8
        102|BO|Maths|6
        103|CY|Art|9""",
    ),
    "gradebook": (
        THREE,
        """Student|ID|SIS Login ID|Section|Quiz 1 (881)|Current Score
        ||||Manual Posting|
        Points Possible||||10|(read only)
        ADA|11|aking|Maths|9|90
        BO|12|bnunez|Maths|7|70
        CY|13|cokafor|Maths||
        Student, Test|14|f00ba7|Maths||""",
    ),
    "gradebook with figures below": (
        FOUR,
        """Year 7 maths||Term 1
        Name|Test 1|Test 2
        ADA|9|8
        BO|6|8
        CY|7|5
        DI|8|6

        Class mean|7.5|6.75
        Highest|9|8
        Pass rate|100|75""",
    ),
    "register with a row of counts": (
        THREE,
        """No|Name|Roll|3 Mar|10 Mar
        1|ADA|A1|P|P
        2|BO|A2|A|P
        3|CY|A3|P|P
        |Absentees||1|0""",
    ),
    "register with several counts and a signature": (
        FOUR,
        """Hill School
        Class:|7b|Teacher:|Jo March

        Name|1|2|3
        ADA|x|x|x
        BO|x||x
        CY||x|x
        DI|x|x|x
        Number present|3|3|4
        Number away|1|1|0

        Signed: __________""",
    ),
    "register in another language": (
        THREE,
        """Nro|Oppilas|3.3.2026|10.3.2026
        1|ADA|x|x
        2|BO|-|x
        3|CY|x|x
        |Paikalla yhteensä|2|3""",
    ),
    "register with a late arrival": (
        FOUR,
        """No|Name|Mark
        1|ADA|1
        2|BO|2
        3|CY|4
        |DI|3""",
    ),
    "a mark that happens to be the sum": (
        FOUR,
        """Name|Mark
        ADA|1
        BO|2
        CY|3
        DI|6""",
    ),
    "two classes under one header": (
        FOUR,
        """Name|Mark|Seat
        Class 7a
        ADA|1|4
        BO|2|5
        Class 7b
        CY|3|1
        DI|5|2""",
    ),
    "header of two rows": (
        [ADA, ADA, BO],
        """Name||Tickets
        First|Last|
        Ada|King|2
        Bo|Müller|1""",
    ),
    "errors among the names": (
        [ADA, CY],
        """Name|Mark
        ADA|1
        #N/A|2
        CY|#N/A""",
    ),
    "joins with no times": (THREE, "Name|Action\nADA|Joined\nBO|Joined\nBO|Left\nCY|Joined"),
    "gradebook with its dates and points on top": (
        THREE,
        """Last Name|First Name|Email Address|Essay|Quiz
        Date|||Mar 3|Mar 10
        Points|||100|10
        King|Ada|a@example.org|90|9
        Müller|Bo|b@example.org|80|8
        Okafor|Cy|c@example.org|70|7
        Class average|||80|8""",
    ),
    "best and worst marks": (THREE, "Name|A|B\nADA|9|8\nBO|7|8\nCY|7|9\nMax|9|9\nMin|7|8"),
    "somebody called Max": ([*THREE, "Max"], "Name|A|B\nADA|9|8\nBO|7|8\nCY|7|9\nMax|8|9"),
    "names with a total's word": (
        [ADA, "Total Tyres", "Kim Possible"],
        "Name|Email\nADA|a@example.org\nTotal Tyres|t@example.org\nKim Possible|",
    ),
    "one phone in two spellings": ([ADA, BO], "Name|Phone\nADA|555-0101\nBO|555-0102\nADA|5550101"),
    "groups with captions": (FOUR, "Year 7\n\nADA\nBO\n\nYear 8\n\nCY\nDI"),
    "somebody with their year": ([*THREE, f"{DI} (Year 7)"], "ADA\nBO\nCY\nDI (Year 7)"),
    "list with a date below": (THREE, "ADA\nBO\nCY\n\nPrinted on 4 March 2026"),
    "title over one column": (THREE, "Spring Fair Raffle 2026\n\nADA\nBO\nCY"),
    "title of two lines": (THREE, "Hill School\nClass 7b\n\nADA\nBO\nCY"),
    "title and a count": (THREE, "Raffle entries\n\nADA\nBO\nCY\n\nTotal: 3"),
    "title over a table with no header": (THREE, "Quiz night 2026\nADA|3\nBO|4\nCY|5"),
    "plain list with a repeat": ([ADA, BO, ADA], "ADA\nBO\nADA"),
    "numbered list with a repeat": ([ADA, BO, ADA], "No|Name\n1|ADA\n2|BO\n3|ADA"),
    "plain list in groups": (FOUR, "ADA\nBO\n\nCY\nDI"),
    "no header and a word among marks": (THREE, "ADA|absent\nBO|12\nCY|absent"),
    "no header and ticks": (THREE, "ADA|no\nBO|yes\nCY|yes"),
    "meeting with masked addresses": (
        THREE,
        "Name|Email|Time joined\nADA|st**@***.org|9:00\nBO|st**@***.org|9:01\nCY||9:02",
    ),
    "title over a numbered list": (THREE, "Chess Club\n1. ADA\n2. BO\n3. CY"),
    "late arrival with only a name": (FOUR, "Name|Class|Mark\nADA|5b|1\nBO|5b|4\nCY|5b|9\nDI"),
    "a second Sam": ([ADA, "Sam", "Sam 2", BO, CY], "ADA\nSam\nSam 2\nBO\nCY"),
    "title and header on each page": (
        FOUR,
        "Hill School\nNo|Name|Mark\n1|ADA|4\n2|BO|5\nHill School\nNo|Name|Mark\n3|CY|7\n4|DI|2",
    ),
    "two lists pasted together": (FOUR, "Name\nADA\nBO\nFull name\nCY\nDI"),
    "ticket codes with a year": ([ADA, BO], "Name|Ticket no.\nADA|2026-001\nBO|2026-002"),
    "no header and a missing mark": (THREE, "ADA|3\nBO\nCY|5"),
}

DOUBTS = {
    "a word where the others have a number": (
        "header",
        "no",
        ["Ada", "Bo", "Cy"],
        "Ada|absent\nBo|12\nCy|15",
    ),
    "a full name and a word": ("header", "no", THREE, "ADA|Absent\nBO|12\nCY|15"),
    "a word that is a heading elsewhere": ("header", "no", THREE, "ADA|Guest\nBO|12\nCY|15"),
    "no address": ("header", "no", THREE, "ADA|none\nBO|b@example.org\nCY|c@example.org"),
    "a title like a name": ("header", "yes", THREE, "Spring Fair\n\nADA\nBO\nCY"),
    "a name like a title": ("header", "no", FOUR, "ADA\n\nBO\nCY\nDI"),
    "a title with no gap": ("header", "yes", THREE, "Spring Fair 2026\nADA\nBO\nCY"),
    "a heading in another language": ("header", "yes", FOUR, "Osallistuja\nADA\nBO\nCY\nDI"),
    "words above words": ("header", "yes", FOUR, "Camper|Cabin\nADA|Oak\nBO|Oak\nCY|Elm\nDI|Elm"),
    "small numbers of one ticket": ("tickets", "2", [ADA, ADA, BO], "Name|Ticket\nADA|2\nBO|1"),
    "large numbers of tickets": ("tickets", "none", [ADA, BO], "Name|Tickets\nADA|101\nBO|102"),
    "ranges of tickets": ("tickets", "none", [ADA, BO], "Name|Tickets\nADA|1 to 5\nBO|6-9"),
    "two counts": ("tickets", "3", [ADA, BO], "Name|Tickets sold|Tickets bought\nADA|5|1\nBO|2|1"),
    "weights": ("tickets", "none", [ADA, BO], "Name|Weight\nADA|3\nBO|1"),
    "one name in two classes": (
        "repeats",
        "each",
        [ADA, BO, ADA],
        "Name|Class\nADA|7a\nBO|7a\nADA|7b",
    ),
    "a question with no word for a name": (
        "column",
        "2",
        [ADA, BO],
        "Timestamp|What shall we call you?|Prize\n9:00|ADA|Red Kite\n9:01|BO|Big Book",
    ),
    "counts in words": ("tickets", "none", [ADA, BO], "Name|Tickets\nADA|two\nBO|one"),
    "a form that asks for no name": (
        "column",
        "2",
        ["Kite", "Book"],
        "Timestamp|Which prize?\n9:00|Kite\n9:01|Book",
    ),
    "ranges of ticket numbers": ("tickets", "none", [ADA, BO], "Name|Ticket no.\nADA|11-13\nBO|14"),
    "a title over bullets": ("header", "yes", THREE, "Chess Club\n• ADA\n• BO\n• CY"),
    "a remark below a table": (
        "odd_rows",
        "drop",
        THREE,
        "Name|Mark\nADA|4\nBO|5\nCY|7\n\nChecked by Jo March",
    ),
    "a page's foot": (
        "odd_rows",
        "drop",
        THREE,
        "Name|Class\nADA|5b\nBO|5b\nCY|5a\n\nPrinted 4/3/26|Page 1 of 1",
    ),
    "the best marks in other words": (
        "odd_rows",
        "drop",
        THREE,
        "Name|A|B\nADA|12|15\nBO|14|11\nCY|9|17\nTop mark|14|17",
    ),
    "a count below a list": ("odd_rows", "drop", THREE, "ADA\nBO\nCY\n\n3 people in all"),
    "a caption within a list": ("odd_rows", "drop", FOUR, "ADA\nBO\nTable 2\nCY\nDI"),
    "a lone name above a table": ("header", "no", FOUR, "ADA\nBO|4\nCY|5\nDI|7"),
    "a word above numbers": ("header", "yes", ["11", "12"], "Arpa\n11\n12"),
    "a wish below a list": ("odd_rows", "drop", THREE, "ADA\nBO\nCY\n\nGood luck!"),
    "a remark within a list": ("odd_rows", "drop", FOUR, "ADA\nBO\nThese came late\nCY\nDI"),
    "one word with no number": (
        "odd_rows",
        "keep",
        [*THREE, "Cher"],
        "No|Name|Mark\n1|ADA|4\n2|BO|5\n3|CY|7\n|Cher|2",
    ),
    "two payments": ("repeats", "once", [ADA, BO], "Name|Amount\nADA|5\nBO|5\nADA|10"),
}
"""Each one's option, an answer, and the entries with that answer."""


def rows_in(text):
    people = {"ADA": ADA, "BO": BO, "CY": CY, "DI": DI}
    text = re.sub(r"\b(ADA|BO|CY|DI)\b", lambda found: people[found[0]], text)
    return [line.strip().split("|") for line in text.split("\n")]


def typed(text):
    """With numbers and times as a spreadsheet holds them."""

    def value(cell):
        if re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d", cell):
            return datetime.fromisoformat(cell)
        if re.fullmatch(r"(0|[1-9]\d*)(\.\d+)?", cell):
            return float(cell) if "." in cell else int(cell)
        return cell

    return [list(map(value, row)) for row in rows_in(text)]


def as_csv(text, separator=",", encoding="utf-8", *, padded=False):
    rows = rows_in(text)
    width = max(map(len, rows)) * padded
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(
        [*row, *[""] * (width - len(row))] if any(row) or padded else [] for row in rows
    )
    return file.getvalue().encode(encoding)


def read(data, **options):
    return read_list(NamesFile(data), ListOptions(**options))


def names_in(reading):
    """Those that would be taken with no question asked."""
    assert reading.is_settled, reading.doubt or reading.problem
    return [entrant.name for entrant in reading.entrants]

"""Made-up people who share a name, and the kinds of page that users bring. An id is `person/page`."""

from typing import NamedTuple

from graphweps import Page

NAME = "Ada Quill"


class Life(NamedTuple):
    job: str
    employer: str
    town: str
    school: str
    skills: str
    feat: str


_LIVES = """\
glaciologist | Tarn University | Eastmere | Kelder Institute | ice cores, radar, meltwater | mapped the Orrin ice shelf
pastry chef | Maison Verlaine | Dunmarle | Corve College | sourdough, croissants, glazes | won the Golden Whisk
tax lawyer | Ashby Corrin LLP | Halbrook | Lakehurst Law School | trusts, audits, appeals | argued the Pemberly case
nurse | Saint Oswin Hospital | Pellham | Marrow Vale College | triage, dialysis, wound care | opened a renal ward
software engineer | Brightloom | Vexford | Norhaven Polytechnic | compilers, Rust, databases | wrote the Finch linker
estate agent | Harker Homes | Ludwell | Ambry College | lettings, mortgages, valuations | sold Withy Manor
violinist | Calder Quartet | Ostrava | Brandt Conservatory | chamber music, baroque bowing | recorded the Lenz sonatas
football coach | Redmoor Rovers | Skelby | Ferris Academy | goalkeeping, tactics, scouting | lifted the Moorland Cup
"""
LIVES = [Life(*line.split(" | ")) for line in _LIVES.splitlines()]

BANNER = """<div><p>We value your privacy. We and our 847 partners store and access information on your device, such as
cookies and unique identifiers, for personalised advertising and content, audience measurement and product development.
You can change your preferences or withdraw consent at any time.</p><p>Accept all</p><p>Reject all</p></div>"""
WALL = """<div><p>Sign in to continue reading. Create a free account for unlimited access to exclusive stories.</p>
<p>Continue with Google</p><p>Continue with Apple</p><p>Forgot password?</p>
<p>Share on Facebook, X, WhatsApp, LinkedIn or Reddit. Follow us on Instagram and TikTok. Download our app.</p></div>"""


def stories(life):
    """Three pages about one person, in words of their own."""
    return [
        f"{NAME} is a {life.job} at {life.employer} in {life.town}. She knows {life.skills}, and {life.feat}.",
        f"{life.employer} congratulates {NAME}, who {life.feat}. The {life.job} trained at {life.school}.",
        f"An evening on {life.skills} with {NAME} of {life.employer}, at the {life.town} library.",
    ]


def articles(lives, each=3):
    return [
        Page(f"{person}/{number}", text=text)
        for person, life in enumerate(lives)
        for number, text in enumerate(stories(life)[:each])
    ]


def profile(person, life, url=True):
    """No markup tells the site's words from the person's, and many stand in one sentence with them."""
    html = f"""<title>{NAME} - {life.job} - {life.employer} | WorkCircle</title>{BANNER}
<h1>{NAME}</h1><p>{life.job} at {life.employer}</p><p>{life.town} · {120 + 37 * person} followers · 500+ connections</p>
<p>View {NAME}'s profile on WorkCircle, a professional community of one billion members.</p>
<h2>Experience</h2><p>{life.employer} · Full-time · {person + 2} yrs {person + 1} mos</p>
<h2>Education</h2><p>{life.school}</p><h2>Skills</h2><p>Top skills endorsed by colleagues: {life.skills}</p>
<p>{NAME} has {person + 2} jobs listed.
Discover mutual contacts and vacancies at companies similar to {life.employer}.</p>
<p>Get introduced. Contact Ada directly.</p>{WALL}
<p>WorkCircle Corporation. User agreement. Community guidelines.</p>"""
    return Page(f"{person}/profile", html=html, url=f"https://workcircle.example/in/ada-quill-{person}" * url)


def behind_banners(person, life):
    """Each on a site of its own, with the same consent tool and the same buttons."""
    html = f"{BANNER}<p>{stories(life)[person % 3]}</p>{WALL}"
    return Page(f"{person}/banners", html=html, url=f"https://site{person}.example/story")


_FLOOD = [
    "Heavy rain flooded homes and closed roads across the region on Tuesday, officials said. {who} said that {what}.",
    "Residents began to clean up on Friday after the river burst its banks. {who} told reporters that {what}.",
    "The council faces questions over flood defences after a week of storms. According to {who}, {what}.",
    "Forecasters warned of more rain as flood water receded on Monday. {who} said in a statement that {what}.",
]
_WITNESSES = [
    ("a dairy farmer in Skelby", "her herd of Jerseys had been moved to a barn on Crag Hill, and the silage was lost"),
    (
        "the head teacher of Pellham Primary",
        "classrooms would stay shut, and pupils would sit their exams in the chapel",
    ),
    ("an analyst at Harker Insurance", "claims could pass forty million, and premiums for landlords would rise"),
    ("the captain of the Ludwell lifeboat", "her volunteer crew had rescued nine campers and a spaniel from a caravan"),
]


def flood_news(url=True):
    """Four strangers in one paper's reports on one topic."""
    pages = []
    for person, (report, (role, what)) in enumerate(zip(_FLOOD, _WITNESSES, strict=True)):
        text = f"""EASTMERE (Northern Courier) - {report.format(who=f"{NAME}, {role},", what=what)}
The Environment Agency has {person + 11} flood warnings in place, a spokesperson told the Northern Courier.
Reporting by Courier staff. Our standards: the Courier Trust Principles.
Have you been affected? Send your story to the newsdesk."""
        address = f"https://courier.example/news/{person}" * url
        pages.append(
            Page(f"{person}/news", text=text, title=f"Floods, day {person + 1} | Northern Courier", url=address)
        )
    return pages

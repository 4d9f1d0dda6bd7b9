"""Ordinary words that also turn up as names and logins, and so say nothing of a person by themselves."""

from __future__ import annotations

_WORDS = """
about access account active add address admin administrator agent alert alerts all alpha amber an and angel anonymous
api app apple april archer are art ash august author auto autumn back baker ball bank banks bar barber base bay bean
bear bell berry best beta bill billing bird bishop black block blue body bond book booker border bot box branch bridge
bright brook brooks brown browser buck bug burns bush business butler button buyer by cache call can card care carpenter
cart case cash castle chance change chase check checkout cherry child chip chrome church city class clay clear click
client cliff close cloud code cole company contact content cook cooper copy core count crane cross crystal current
customer dale dash data date dawn day dean dear debug default delete delta demo desk dev do doe done door down draft
drew driver duke early east edge edit editor else email end english error event example export fair faith false family
farmer fast feedback field fields file finance first fish fisher flag flood flower foo for ford forest form fox frame
frank free french friend from front frost full gates gene german given glass glen go gold golden good grace grant gray
green grey group guest guy hall hand hardy hart has have he head header heath hello help her here hill his holder holly
home hood hook hope host house hr hunt hunter id image import in index info input invoice is it item ivy jack jade job
jobs join joy july june just key king knight label lake lamb land lane large last law lead left legal level life light
lily line link list little live load local lock log login long lord love low mail mailer main major man manager many map
march mark market marketing marsh mason master max may me media member menu merchant message middle miles miller mills
min mobile mock mode model moon more much my name net new news newsletter next nick night no noble node none noreply
north not note notifications now null number of office old olive on one only open ops or orange order orders other our
out owner page park parks pass password pat path patient pay payment payments payne pearl penny people person phone
pierce pike pine place plan play player pool pope port porter post potter power press price prince privacy product
profile public qa queen query rain random ray read reader ready real red reed render reply report request reset rice
rich right ring river rivers rob robin rock role root rose route row ruby run rush rust safari sage sales salt sample
sandy save say screen search security see select send sender server service set settings sharp she shell shop short
sign silver simple site sky small smart smith snow so son song sort source south spring staff staging stack star start
state status steel step still stone store storm story stream street string strong style success sue summer sun super
support surname swift system tab table tag target task team temp test tester testing text that the their them then there
they this time title to token top total tower town tree true turner two type undefined unknown up update us user
username users valid value van view violet visa walker wall ward warning waters way we web webb week welcome well wells
west what when white who wild will win window winter wise with wolf wood woods word work worker world yes you young your
"""
_ORDINARY = frozenset(_WORDS.split())


def is_ordinary(word: str) -> bool:
    return word.lower() in _ORDINARY

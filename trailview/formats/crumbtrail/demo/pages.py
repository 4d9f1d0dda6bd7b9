"""The ferry company's site. As in most apps, its menu, messages and dialog are there all along, hidden by a class."""

_STYLE_SHEET = """
body { font: 16px system-ui, sans-serif; margin: 0; color: #14303f; }
nav { display: flex; gap: 24px; padding: 12px 24px; background: #0b4f6c; color: #fff; }
nav a { color: inherit; }
main { max-width: 720px; padding: 24px; }
table { border-collapse: collapse; }
th, td { padding: 6px 12px; text-align: left; }
.menu { display: none; position: absolute; right: 24px; list-style-type: none; }
.menu.open { display: block; }
.menu-button { display: none; }
.fields { display: grid; grid-template-columns: max-content auto; gap: 12px; }
.field-error { display: none; color: #b3261e; }
.field.invalid .field-error { display: block; }
.modal { display: none; position: fixed; top: 30%; left: 35%; padding: 24px; background: #fff; }
.modal.open { display: block; }
.toast { visibility: hidden; position: fixed; right: 24px; bottom: 24px; padding: 16px; color: #fff; }
.toast.show { visibility: visible; }
.toast.error { background: #b3261e; }
.toast.success { background: #1b6e3c; }
@media (max-width: 600px) {
  nav a { display: none; }
  .menu-button { display: inline-block; }
}
"""

HOME = f"""<html lang="en-GB">
<head><meta charset="utf-8"><title>Skerry Ferries</title><style>{_STYLE_SHEET}</style></head>
<body>
<nav>
  <b>Skerry Ferries</b>
  <a href="/sailings">Timetables</a>
  <a href="/trips">My trips</a>
  <a href="/help">Help</a>
  <button class="menu-button" aria-haspopup="menu" aria-expanded="false">Menu</button>
  <ul class="menu" role="menu">
    <li role="menuitem">Service updates</li>
    <li role="menuitem">Travelling with pets</li>
    <li role="menuitem">Sign out</li>
  </ul>
</nav>
<main id="main">
  <h1>Where would you like to sail?</h1>
  <p>Daily crossings from Oban and Mallaig to the Hebrides.</p>
  <form>
    <div class="field">
      <label for="destination">Destination</label>
      <input id="destination" name="destination" placeholder="Island or port">
      <button id="find">Find sailings</button>
    </div>
  </form>
</main>
<div id="payment" class="modal" role="dialog" aria-modal="true" aria-labelledby="payment-title">
  <h2 id="payment-title">Taking your payment</h2>
  <p>Please keep this window open.</p>
</div>
<div id="toast" class="toast" role="alert"></div>
</body>
</html>"""

TIMETABLE = """
<h1>Sailings on Saturday 21 March</h1>
<table>
  <thead><tr><th>Sailing</th><th>Arrives</th><th>Vessel</th><th>Spaces</th></tr></thead>
  <tbody>
    <tr><td><button id="sailing-311">07:15 Oban to Tiree</button></td><td>11:05</td><td>Fulmar</td><td>12</td></tr>
    <tr><td><button disabled>11:40 Oban to Tiree</button></td><td>15:30</td><td>Gannet</td><td>Full</td></tr>
    <tr><td><button disabled>15:20 Oban to Tiree</button></td><td>19:10</td><td>Fulmar</td><td>Full</td></tr>
  </tbody>
</table>
<h2>Live chart</h2>
<canvas aria-label="Chart of the Sound of Mull"></canvas>
<p>Tide at Oban: <span id="tide">measuring</span></p>
"""

_CROSSING = """
<table>
  <thead><tr><th>Crossing</th><th>Date</th><th>Departs</th><th>Arrives</th></tr></thead>
  <tbody><tr><td>Oban to Tiree</td><td>Sat 21 March</td><td>07:15</td><td>11:05</td></tr></tbody>
</table>
"""

PASSENGER_FARE = 12.4
CAMPERVAN_FARE = 96.0


def price(pounds: float) -> str:
    return f"£{pounds:.2f}"


BOOKING_FORM = f"""
<h1>Book your crossing</h1>
{_CROSSING}
<form>
  <div class="fields">
    <label for="passenger">Lead passenger</label>
    <input id="passenger" name="passenger">
    <label for="voucher">Voucher code</label>
    <div id="voucher-field" class="field">
      <input id="voucher" name="voucher">
      <button id="redeem" type="button">Redeem</button>
      <div class="field-error">This voucher is not valid until May</div>
    </div>
  </div>
  <h2>Your fare</h2>
  <table>
    <tbody id="fares"><tr><td>Adult single</td><td>{price(PASSENGER_FARE)}</td></tr></tbody>
    <tfoot><tr><td><b>Total</b></td><td><b id="total">{price(PASSENGER_FARE)}</b></td></tr></tfoot>
  </table>
  <p>
    <button id="add-campervan" type="button">Add a campervan</button>
    <button id="pay">Pay now</button>
  </p>
</form>
"""

CAMPERVAN_ROW = f"<tr><td>Campervan, 6.4 m</td><td>{price(CAMPERVAN_FARE)}</td></tr>"

CONFIRMATION = f"""
<h1>See you on board</h1>
<p>Your reference is <b>SK-7001</b>. Check-in closes 45 minutes before you sail.</p>
{_CROSSING}
<p><a href="/trips">Download your ticket</a></p>
"""

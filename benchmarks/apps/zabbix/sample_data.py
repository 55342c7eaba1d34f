"""Adds made-up hosts, users and maintenance periods through Zabbix's API."""
import json
import os
import urllib.request

opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def call(method, params, auth):
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params, "auth": auth}).encode()
    reply = json.load(opener.open(urllib.request.Request(os.environ["URL"] + "/api_jsonrpc.php", body, {"Content-Type": "application/json"})))
    assert "result" in reply, reply
    return reply["result"]


def create(kind, **fields):
    return next(iter(call(f"{kind}.create", fields, token).values()))[0]


token = call("user.login", {"username": "maya", "password": os.environ["PASSWORD"]}, None)

HOSTS = {
    "Databases": "db-archive db-billing db-orders db-reports",
    "Network": "firewall-main router-annex router-lobby switch-floor1 switch-floor2",
    "Office": "fax-old kiosk-lobby nas-design printer-annex printer-sales",
    "Storage": "backup-nightly backup-weekly cache-east cache-west",
    "Web servers": "app-checkout app-search web-blog web-docs web-shop web-staging wiki-internal",
    "Business critical": "",
    "Retired kit": "",
}
DISABLED = ("db-archive", "fax-old", "web-staging")

groups = {}
for subnet, (group, hosts) in enumerate(HOSTS.items(), 1):
    groups[group] = create("hostgroup", name=group)
    for number, host in enumerate(hosts.split(), 1):
        agent = {"type": 1, "main": 1, "useip": 1, "ip": f"192.0.2.{subnet}{number}", "dns": "", "port": "10050"}
        create("host", host=host, status=int(host in DISABLED), groups=[{"groupid": groups[group]}], interfaces=[agent])

support = create("usergroup", name="Support desk")
create("usergroup", name="Night shift")
for name, surname, role in [("Omar", "Haddad", 2), ("Priya", "Raman", 1), ("Tom", "Becker", 1), ("Ines", "Duarte", 1)]:
    create("user", username=name.lower(), name=name, surname=surname, roleid=role, passwd=os.environ["PASSWORD"], usrgrps=[{"usrgrpid": support}])

for name, group, description in [
    ("Database patching", "Databases", "Approved by Helen Okafor"),
    ("Switch firmware upgrade", "Network", "One floor at a time"),
    ("Office move", "Office", "Desks go to the annex"),
]:
    create("maintenance", name=name, description=description, active_since=1740787200, active_till=2082758400, groupids=[groups[group]],
           timeperiods=[{"timeperiod_type": 2, "every": 1, "start_time": 7200, "period": 3600}])

create("dashboard", name="Overview", pages=[{"widgets": [{"type": "hostavail", "width": 12, "height": 3}]}])
call("user.logout", [], token)

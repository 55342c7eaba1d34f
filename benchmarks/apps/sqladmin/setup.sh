# SQLAdmin (Tabler, Select2, flatpickr), over a made-up company's staff, devices and leave.
PORT=8104
PACKAGES=(sqladmin==0.32.0 'sqlalchemy[asyncio]' uvicorn itsdangerous)

install() { pip_install "${PACKAGES[@]}"; }

seed() {
  cp "$SOURCE"/*.py .
  "$PROGRAM/bin/python" sample_data.py
  trap stop EXIT
  start
  visit /admin/login -o /dev/null -d username=maya --data-urlencode "password=$PASSWORD"
  save_visitor
  save_database
}

start() { launch "$PROGRAM/bin/uvicorn" office:app --host 127.0.0.1 --port "$PORT"; }

reset() { restore_database; }

dump() {
  sql "select 'department', id, name, floor, budget from department;
    select 'employee', id, name, email, job_title, department_id, started, remote, role from employee;
    select 'skill', id, name from skill;
    select 'employee-skill', employee_id || '-' || skill_id from employee_skill;
    select 'device', id, tag, model, price, holder_id, condition from device;
    select 'leave', id, reference, employee_id, first_day, last_day, status, reason from leave_request"
}

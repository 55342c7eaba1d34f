import os

from models import Department, Device, Employee, LeaveRequest, Skill, engine
from sqladmin import Admin, ModelView, action
from sqladmin.authentication import AuthenticationBackend
from sqladmin.filters import AllUniqueStringValuesFilter, BooleanFilter, ForeignKeyFilter
from sqlalchemy import update
from starlette.applications import Starlette
from starlette.responses import RedirectResponse


class OneUser(AuthenticationBackend):
    async def login(self, request):
        form = await request.form()
        if (form["username"], form["password"]) != ("maya", os.environ["PASSWORD"]):
            return False
        request.session["user"] = "maya"
        return True

    async def logout(self, request):
        request.session.clear()
        return True

    async def authenticate(self, request):
        return "user" in request.session


class View(ModelView):
    def __init_subclass__(cls):
        cls.column_labels = {name: name.replace("_", " ").capitalize() for name in cls.column_list}


class Employees(View, model=Employee):
    column_list = ["name", "email", "job_title", "department", "started", "remote"]
    column_searchable_list = ["name"]
    column_sortable_list = ["name", "started"]
    column_filters = [
        BooleanFilter(Employee.remote),
        ForeignKeyFilter(Employee.department_id, Department.name, title="Department"),
    ]


class Departments(View, model=Department):
    column_list = ["name", "floor", "budget"]


class Skills(View, model=Skill):
    column_list = ["name"]


class Devices(View, model=Device):
    column_list = ["tag", "model", "price", "holder", "condition"]
    column_searchable_list = ["tag", "model"]
    column_sortable_list = ["tag", "price"]
    column_filters = [AllUniqueStringValuesFilter(Device.condition)]
    form_ajax_refs = {"holder": {"fields": ("name",), "order_by": "name"}}


class LeaveRequests(View, model=LeaveRequest):
    name_plural = "Leave requests"
    column_list = ["reference", "employee", "first_day", "last_day", "status"]

    @action(name="grant", label="Grant", confirmation_message="Grant the selected requests?")
    async def grant(self, request):
        ids = [int(key) for key in request.query_params.get("pks", "").split(",") if key]
        with engine.begin() as connection:
            connection.execute(update(LeaveRequest).where(LeaveRequest.id.in_(ids)).values(status="granted"))
        return RedirectResponse(request.url_for("admin:list", identity=self.identity))


app = Starlette()
admin = Admin(app, engine, title="Office", authentication_backend=OneUser(secret_key="sample", max_age=None))
for view in (Employees, Departments, Skills, Devices, LeaveRequests):
    admin.add_view(view)

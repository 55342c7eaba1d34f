import os

from models import Booking, Course, Student, Teacher, engine
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.sessions import SessionMiddleware
from starlette_admin import action, row_action
from starlette_admin.auth import AdminUser, AuthProvider
from starlette_admin.contrib.sqla import Admin, ModelView
from starlette_admin.exceptions import LoginFailed


class OneUser(AuthProvider):
    async def login(self, username, password, remember_me, request, response):
        if (username, password) != ("maya", os.environ["PASSWORD"]):
            raise LoginFailed("Wrong username or password")
        request.session["user"] = username
        return response

    async def logout(self, request, response):
        request.session.clear()
        return response

    async def is_authenticated(self, request):
        return "user" in request.session

    def get_admin_user(self, request):
        return AdminUser(username=request.session["user"])


class Bookings(ModelView):
    exclude_fields_from_list = ["notes"]

    async def set_status(self, request, keys, status):
        for booking in await self.find_by_pks(request, keys):
            booking.status = status
        request.state.session.commit()
        return f"Marked as {status}: {len(keys)}"

    @row_action(name="accept", text="Accept", confirmation="Accept this booking?", icon_class="fas fa-check-circle")
    async def accept(self, request, key):
        return await self.set_status(request, [key], "accepted")

    @action(name="attended", text="Mark as attended", confirmation="Mark the selected bookings as attended?")
    async def attended(self, request, keys):
        return await self.set_status(request, keys, "attended")


sessions = Middleware(SessionMiddleware, secret_key="sample", max_age=None)
admin = Admin(engine, title="Evening School", auth_provider=OneUser(), middlewares=[sessions])
for view, model in [(ModelView, Course), (ModelView, Teacher), (ModelView, Student), (Bookings, Booking)]:
    admin.add_view(view(model, label=f"{model.__name__}s"))
app = Starlette()
admin.mount_to(app)

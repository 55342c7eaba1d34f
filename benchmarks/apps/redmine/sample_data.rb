ActiveRecord::Migration.verbose = false
ActiveRecord::Base.connection.migration_context.migrate
ActiveRecord::Base.descendants.each(&:reset_column_information)
Redmine::DefaultData::Loader.load("en")

# A settings form saves all of its fields, so those that the dump reads need rows from the start.
{
  app_title: "Harbour Museum", welcome_text: "Work for the museum is tracked here.", login_required: "1",
  self_registration: "0", gravatar_enabled: "0", rest_api_enabled: "0", cross_project_issue_relations: "0",
  display_subprojects_issues: "1", default_projects_public: "0", notified_events: []
}.each { |name, value| Setting[name] = value }
TimeEntryActivity.find_by!(name: "Development").update!(is_default: true)

users = ["Maya Sample", "Tom Example", "Lena Demo", "Omar Mock", "Priya Specimen", "Nils Template"].to_h do |name|
  first, last = name.split
  user = first == "Maya" ? User.find_by!(login: "admin") : User.new
  user.update!(login: first.downcase, firstname: first, lastname: last, mail: "#{first.downcase}@example.com",
               password: ENV.fetch("PASSWORD"), must_change_passwd: false, language: "en")
  user.pref.update!(auto_watch_on: [])
  [user.login, user]
end
User.current = maya = users["maya"]

website, building = ["Website", "Building", "Winter exhibition"].map do |name|
  project = Project.create!(name: name, identifier: name.parameterize, trackers: Tracker.all,
                            enabled_module_names: %w[issue_tracking time_tracking news wiki calendar])
  { "maya" => "Manager", "tom" => "Developer", "lena" => "Developer", "omar" => "Developer" }.each do |login, role|
    Member.create!(project: project, user: users[login], roles: [Role.find_by!(name: role)])
  end
  project
end
["Shop", "Tickets", "Content"].each { |name| website.issue_categories.create!(name: name) }
website.versions.create!(name: "Spring release", effective_date: "2031-03-14")
website.versions.create!(name: "Summer release", effective_date: "2031-06-20")

# Project, tracker, subject, status, priority, assignee. An issue's number is its place in this list.
<<~ISSUES.lines(chomp: true).each_with_index do |line, i|
  1|Bug|Opening hours are wrong on bank holidays|New|Normal|tom
  1|Feature|Sell gift vouchers online|In Progress|High|lena
  1|Bug|Basket empties after signing in|New|Urgent|tom
  1|Support|Renew the domain name|New|Normal|maya
  1|Feature|Add a Welsh translation|New|Low|
  1|Bug|Ticket PDF has no barcode|In Progress|High|omar
  1|Bug|Map does not load on phones|New|Normal|
  1|Feature|Newsletter sign-up form|Resolved|Normal|lena
  1|Support|Update staff photos|New|Low|omar
  1|Bug|Search ignores accents|Feedback|Normal|tom
  1|Feature|Virtual tour of the ship gallery|New|Normal|
  1|Bug|Broken link in the footer|Closed|Low|tom
  1|Bug|Family ticket is charged twice|New|High|lena
  1|Support|Test issue, please ignore|New|Low|
  2|Bug|Lift stops between floors|In Progress|Immediate|omar
  2|Bug|Roof leaks above the archive|New|High|omar
  2|Support|Service the boiler|New|Normal|tom
  2|Feature|Bicycle racks by the entrance|New|Low|
  2|Support|Repaint the cafe|New|Normal|lena
  2|Bug|Cloakroom lockers jam|New|Normal|
  2|Support|Annual fire drill|Closed|Normal|maya
  2|Feature|Hearing loop in the lecture room|New|Normal|maya
  3|Feature|Print the catalogue|New|Normal|lena
  3|Support|Borrow the polar sledge|In Progress|High|maya
  3|Feature|Record the audio guide|New|Normal|tom
  3|Support|Insure the loaned objects|New|Urgent|maya
  3|Feature|Design the posters|Resolved|Normal|lena
  3|Support|Plan the opening night|New|Normal|omar
  3|Feature|Trail for children|New|Low|
  3|Bug|Wall labels have the wrong dates|New|Normal|tom
ISSUES
  project, tracker, subject, status, priority, login = line.split("|")
  issue = Issue.create!(project_id: project, tracker: Tracker.find_by!(name: tracker), subject: subject, author: maya,
                        priority: IssuePriority.find_by!(name: priority), assigned_to: users[login], start_date: nil,
                        due_date: i % 3 == 0 ? Date.new(2031, 2, 3) + i * 4 : nil)
  issue.update_columns(status_id: IssueStatus.find_by!(name: status).id)
end

Issue.find(16).update_columns(description: "Water comes in by the skylight when the wind is from the west.")
Issue.find(24).init_journal(users["tom"], "The lender wants it back by April.").save!
Watcher.create!(watchable: Issue.find(15), user: maya)
[[2, "lena", 3.5], [6, "omar", 2], [15, "omar", 1.25]].each do |issue, login, hours|
  TimeEntry.create!(issue_id: issue, user: users[login], author: users[login], hours: hours, spent_on: "2025-01-13")
end
News.create!(project: building, author: maya, title: "Car park closed on Friday", description: "Please use the quay.")
